// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The root follows the chunks for itself. In files whose chunks are changed,
// moved, doubled and dropped, it accepts what libpng does, and fails as it does.
// An argument sets the number of files.
//
// RUN: %{same} && same 400
// RUN: FileCheck %s --input-file=boxed.out
// CHECK-DAG: {{^}}read
// CHECK-DAG: error: Invalid IHDR data
// CHECK-DAG: error: {{.*}}out of place

#include "chunks.h"

enum { MOST = 40, HEAD = 8, TAIL = 4 };

static struct bytes damage(struct bytes file) {
  size_t starts[MOST], count = 0;
  for (size_t at = 8; at < file.size; count++) {
    starts[count] = at;
    at += HEAD + png_get_uint_32(file.data + at) + TAIL;
  }
  for (int i = pick() % 3; i; i--) {
    size_t *a = &starts[pick() % count], *b = &starts[pick() % count], old = *a;
    *a = *b;
    if (pick() & 1)
      *b = old;
  }
  struct bytes out = {0};
  png_structp png = writer(&out);
  png_write_sig(png);
  for (size_t i = 0; i < count; i++) {
    png_byte body[1000], *chunk = file.data + starts[i];
    size_t size = png_get_uint_32(chunk);
    memcpy(body, chunk + HEAD, size);
    if (size && pick() % (2 * count) == 0)
      body[pick() % size] = pick() % 17;
    png_write_chunk(png, chunk + 4, body, size - (size && pick() % 99 == 0));
  }
  png_destroy_write_struct(&png, NULL);
  return out;
}

static void show(png_structp png, png_infop info) {
  png_colorp palette;
  png_textp texts;
  png_bytep alphas;
  int colors = 0, transparent = 0;
  png_get_PLTE(png, info, &palette, &colors);
  png_get_tRNS(png, info, &alphas, &transparent, NULL);
  // The profile shows nothing of a header that libpng has rejected.
  size_t row_size = png_get_rowbytes(png, info);
  printf("%u %zu %x %d %d %d\n", row_size ? png_get_image_height(png, info) : 0,
         row_size, png_get_valid(png, info, ~0U), colors, transparent,
         png_get_text(png, info, &texts, NULL));
}

static void on_header(png_structp png, png_infop info) {
  show(png, info);
  png_set_expand(png);
  png_set_interlace_handling(png);
  png_read_update_info(png, info);
}

static void on_row(png_structp png, png_bytep row, png_uint_32 y, int pass) {
  printf("%u.%d.%d ", y, pass, row ? *row : -png_get_current_pass_number(png));
}

static void decode(struct bytes file, bool is_progressive) {
  png_structp png = reader(&file);
  png_infop info = png_create_info_struct(png);
  png_set_user_limits(png, 300, 300);
  if (is_progressive) {
    png_set_progressive_read_fn(png, NULL, on_header, on_row, show);
    TRY(png, png_process_data(png, info, file.data, file.size));
  } else {
    TRY(png, png_read_png(png, info, PNG_TRANSFORM_EXPAND, NULL); puts("read"));
  }
  show(png, info);
  png_destroy_read_struct(&png, &info, NULL);
}

int main(int argc, char **argv) {
  assert(argc == 2);
  struct bytes files[] = {make_with_chunks(), make(formats[1], 9, 5, 1, true),
                          make(formats[5], 3, 3, 0, true),
                          make(formats[8], 5, 9, 1, true)};
  for (int i = atoi(argv[1]); i; i--) {
    printf("file %d\n", i);
    struct bytes file = damage(files[i % COUNT(files)]);
    decode(file, false);
    decode(file, true);
    free(file.data);
  }
}
