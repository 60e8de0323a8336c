// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Each way of calling libpng, on one file.
#include "row.h"
#include <lbox/png.h>
#include <stdlib.h>
#include <string.h>

static png_byte file[1 << 20], pixels[1 << 23];
static png_bytep rows[4096];
static size_t size, at, piece;
static png_uint_32 height;
static int passes;
static png_structp png;
static png_infop info;

static void take(png_structp p, png_bytep to, size_t count) {
  (void)p;
  memcpy(to, file + at, count);
  at += count;
}

static void drop(png_structp p, png_bytep from, size_t count) {
  (void)p, (void)from, (void)count;
}

static void start(void) {
  png_destroy_read_struct(&png, &info, NULL);
  png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  info = png_create_info_struct(png);
  png_set_read_fn(png, NULL, take);
  at = 0;
}

static void on_header(png_structp p, png_infop i) {
  passes = png_set_interlace_handling(p);
  png_read_update_info(p, i);
  height = png_get_image_height(p, i);
  size_t row_size = png_get_rowbytes(p, i);
  if (height > sizeof rows / sizeof *rows || height * row_size > sizeof pixels)
    png_error(p, "the image is too large for this benchmark");
  for (png_uint_32 y = 0; y < height; y++)
    rows[y] = pixels + y * row_size;
}

static void on_row(png_structp p, png_bytep from, png_uint_32 y, int pass) {
  (void)pass;
  png_progressive_combine_row(p, rows[y], from);
}

static void start_rows(void) {
  start();
  png_read_info(png, info);
  on_header(png, info);
}

static void read_image(void) {
  start_rows();
  png_read_image(png, rows);
  png_read_end(png, NULL);
}

static void read_rows(void) {
  start_rows();
  for (int pass = 0; pass < passes; pass++)
    png_read_rows(png, rows, NULL, height);
  png_read_end(png, NULL);
}

static void read_progressively(void) {
  start();
  png_set_progressive_read_fn(png, NULL, on_header, on_row, NULL);
  for (; at < size; at += piece)
    png_process_data(png, info, file + at,
                     size - at < piece ? size - at : piece);
}

static void write_image(void) {
  png_structp p =
      png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_set_write_fn(p, NULL, drop, NULL);
  png_write_info(p, info);
  png_write_image(p, rows);
  png_write_end(p, NULL);
  png_destroy_write_struct(&p, NULL);
}

static png_image image;

static void read_simply(void) {
  image = (png_image){.version = PNG_IMAGE_VERSION};
  if (!png_image_begin_read_from_memory(&image, file, size))
    abort();
  image.format &= ~PNG_FORMAT_FLAG_COLORMAP;
  if (!png_image_finish_read(&image, NULL, pixels, 0, NULL))
    abort();
}

static void write_simply(void) {
  if (!png_image_write_to_memory(&image, NULL, &at, 0, pixels, 0, NULL))
    abort();
}

int main(int argc, char **argv) {
  FILE *input = argc == 2 ? fopen(argv[1], "rb") : NULL;
  if (!input || !(size = fread(file, 1, sizeof file, input)) || !feof(input)) {
    fputs("usage: bench-png FILE, of less than 1 MiB\n", stderr);
    return 2;
  }
  row(read_image, "png_read_image");
  row(read_rows, "png_read_row");
  for (piece = 64; piece <= 4096; piece *= 64)
    row(read_progressively, "png_process_data, by %zu", piece);
  row(write_image, "png_write_image");
  row(read_simply, "png_image_finish_read");
  row(write_simply, "png_image_write_to_memory");
}
