// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Neither side grows with use, even when errors jump out of callbacks.
//
// RUN: %{fresh} && %{cc} %s %{in-box} -o leaks && lbox-run ./leaks

#include "chunks.h"
#include "test/run/Inputs/usage.h"

static struct bytes file;

static long pages(void) { return measure_usage().resident_pages; }

static void ask_for_chunks(png_structp png, png_infop info) {
  png_textp texts;
  png_sPLT_tp palettes;
  png_bytep data;
  png_uint_32 size;
  char *name;
  assert(png_get_text(png, info, &texts, NULL) &&
         png_get_sPLT(png, info, &palettes) &&
         png_get_iCCP(png, info, &name, NULL, &data, &size));
}

static void on_header(png_structp png, png_infop info) {
  png_read_update_info(png, info);
}

static void on_row(png_structp png, png_bytep row, png_uint_32 y, int pass) {
  if (row && y + pass == 2)
    png_error(png, "enough");
}

static void use(int round, int questions) {
  struct bytes input = {file.data, file.size - (round & 1 ? round % 200 : 0),
                        0};
  png_structp png = reader(&input);
  png_infop info = png_create_info_struct(png);
  if (round & 2) {
    png_set_progressive_read_fn(png, NULL, on_header, on_row, NULL);
    TRY(png, png_process_data(png, info, input.data, input.size));
  } else {
    TRY(png, png_read_png(png, info, PNG_TRANSFORM_EXPAND, NULL));
  }
  for (int i = 0; !(round & 1) && i < questions; i++) {
    ask_for_chunks(png, info);
    static long early;
    if (i == 100)
      early = pages();
    assert(i != 4000 || pages() - early < 16);
  }
  png_destroy_read_struct(&png, &info, NULL);

  png_image image = {.version = PNG_IMAGE_VERSION};
  png_byte pixels[8 * 4], colormap[4 * 4];
  if (png_image_begin_read_from_memory(&image, input.data, input.size) &&
      round % 8 == 0)
    assert(
        png_image_finish_read(&image, NULL, pixels, 0, colormap) &&
        png_image_write_to_file(&image, "/dev/null", 0, pixels, 0, colormap));
  png_image_free(&image);
  if (round % 8 == 0)
    free(make(formats[5], 3, 3, 1, true).data);
}

int main(void) {
  is_silent = true;
  file = make_with_chunks();
  use(0, 4001);
  long early = 0;
  for (int round = 0; round < 1200; round++) {
    if (round == 200)
      early = pages();
    use(round, 1);
  }
  printf("grew by %ld pages\n", pages() - early);
  return pages() - early >= 16;
}
