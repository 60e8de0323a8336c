// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Each way of writing gives the plain build's file. Rows end at a guard page,
// so the glue takes no more of one than libpng does.
//
// RUN: %{same} && same
// RUN: FileCheck %s --input-file=boxed.out
// CHECK:      way 3
// CHECK:      error: png_write_info was never called before png_write_row
// CHECK-NEXT: error: no rows for png_write_image to write
// CHECK-NEXT: error: Write Error

#include "common.h"
#include <sys/mman.h>

enum { PAGE = 4096, MOST_ROWS = 20 };

static png_bytep guard, rows[MOST_ROWS];
static png_uint_32 width, height;
static unsigned trace;

static png_bytep row_of(png_uint_32 pixels, int bits) {
  return guard - (pixels * bits + 7) / 8;
}

static void on_flush(png_structp png) {
  trace = trace * 33 + ((struct bytes *)png_get_io_ptr(png))->size;
}

static void on_status(png_structp png, png_uint_32 y, int pass) {
  trace = trace * 33 + (y << 4 | pass) + png_get_io_state(png);
}

static void invert(png_structp png, png_row_infop format, png_bytep row) {
  trace = trace * 33 + png_get_current_row_number(png);
  for (size_t i = 0; i < format->rowbytes; i++)
    row[i] = ~row[i];
}

static void tune(png_structp png) {
  png_set_compression_level(png, pick() % 10);
  png_set_compression_mem_level(png, 1 + pick() % 4);
  png_set_compression_strategy(png, pick() % 4);
  png_set_compression_window_bits(png, 8 + pick() % 9);
  png_set_compression_method(png, 8);
  png_set_compression_buffer_size(png, 16 + pick() % 99);
  png_set_filter(png, 0, pick() & PNG_ALL_FILTERS);
  png_set_flush(png, pick() % 4);
  png_set_write_status_fn(png, on_status);
  if (pick() & 1)
    png_set_write_user_transform_fn(png, invert);
  trace += png_get_compression_buffer_size(png);
}

static void encode(png_structp png, png_infop info, struct format f, int way) {
  bool packs = pick() & 1;
  bool fills = !(f.color & 5) && f.depth >= 8 && (pick() & 1);
  int bits = (packs && f.depth < 8 ? 8 : f.depth) *
             (png_get_channels(png, info) + fills);
  for (png_uint_32 y = 0; y < height; y++)
    rows[y] = row_of(width, bits);
  if (way == 3) {
    png_set_rows(png, info, rows);
    return png_write_png(
        png, info,
        (packs ? PNG_TRANSFORM_PACKING : 0) |
            (fills ? PNG_TRANSFORM_STRIP_FILLER << pick() % 2 : 0) |
            (pick() & 0xe7fb),
        NULL);
  }
  png_write_info_before_PLTE(png, info);
  png_write_chunk(png, (png_const_bytep) "teSt", guard - 3, 3);
  png_write_info(png, info);
  if (packs)
    png_set_packing(png);
  if (fills)
    png_set_filler(png, 0, PNG_FILLER_AFTER);

  if (way == 0)
    png_write_image(png, rows);
  else if (way == 1 || !png_get_interlace_type(png, info))
    for (int passes = png_set_interlace_handling(png); passes; passes--) {
      png_write_rows(png, rows, height);
      png_write_flush(png);
    }
  else
    for (int pass = 0; pass < 7; pass++)
      for (png_uint_32 y = 0;
           PNG_PASS_COLS(width, pass) && y < PNG_PASS_ROWS(height, pass); y++)
        png_write_row(png, row_of(PNG_PASS_COLS(width, pass), bits));
  png_write_end(png, info);
}

static void write_by_hand(void) {
  struct bytes file = {0};
  png_structp png = writer(&file);
  png_infop info = png_create_info_struct(png);
  png_write_sig(png);
  png_write_chunk_start(png, (png_const_bytep) "teSt", 9);
  png_write_chunk_data(png, guard - 9, 9);
  png_write_chunk_end(png);
  png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
  printf("%x %x\n", hash(file.data, file.size), png_get_io_chunk_type(png));

  TRY(png, png_write_row(png, guard));
  TRY(png, png_write_png(png, info, 0, NULL));
  FILE *unwritable = fopen("/dev/null", "r");
  png_set_write_fn(png, NULL, NULL, NULL);
  png_init_io(png, unwritable);
  TRY(png, png_write_sig(png));
  png_destroy_write_struct(&png, &info);
  assert(!png && !info);
}

int main(void) {
  guard = (png_bytep)mmap(NULL, 2 * PAGE, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) +
          PAGE;
  assert(!mprotect(guard, PAGE, PROT_NONE));
  memcpy(guard - PAGE, noise(PAGE), PAGE);
  for (int round = 0; round < 32; round++)
    for (size_t f = 0; f < COUNT(formats); f++) {
      struct bytes file = {0};
      png_structp png = writer(&file);
      png_infop info = png_create_info_struct(png);
      width = 1 + pick() % 19;
      height = 1 + pick() % MOST_ROWS;
      describe(png, info, formats[f], width, height, round & 4 ? 1 : 0);
      png_set_write_fn(png, &file, put, on_flush);
      if (round >= 8)
        tune(png);
      TRY(png, encode(png, info, formats[f], round % 4));
      printf("way %d: %x %x\n", round % 4, hash(file.data, file.size), trace);
      png_destroy_write_struct(&png, &info);
      free(file.data);
    }
  write_by_hand();
}
