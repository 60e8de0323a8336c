// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Streams in memory, handlers that print, and images of any format.
#ifndef COMMON_H
#define COMMON_H

#include <assert.h>
#include <lbox/png.h>
#include <stdlib.h>
#include <string.h>

#define HELPER static __attribute__((unused))
#define COUNT(array) (sizeof(array) / sizeof *(array))

struct bytes {
  png_bytep data;
  size_t size, at;
};

HELPER unsigned hash(const void *data, size_t size) {
  unsigned sum = 0;
  for (size_t i = 0; i < size; i++)
    sum = sum * 31 + ((const png_byte *)data)[i];
  return sum;
}

HELPER unsigned pick(void) {
  static unsigned long state = 1;
  state = state * 6364136223846793005 + 1442695040888963407;
  return state >> 33;
}

HELPER png_bytep noise(size_t size) {
  png_bytep data = (png_bytep)malloc(size);
  for (size_t i = 0; i < size; i++)
    data[i] = pick();
  return data;
}

HELPER struct bytes load(const char *name) {
  FILE *file = fopen(name, "rb");
  assert(file && !fseek(file, 0, SEEK_END));
  struct bytes b = {NULL, (size_t)ftell(file), 0};
  b.data = (png_bytep)malloc(b.size + 1);
  rewind(file);
  assert(fread(b.data, 1, b.size, file) == b.size && !fclose(file));
  return b;
}

HELPER void take(png_structp png, png_bytep to, size_t size) {
  struct bytes *b = (struct bytes *)png_get_io_ptr(png);
  if (size > b->size - b->at)
    png_error(png, "the input ends");
  memcpy(to, b->data + b->at, size);
  b->at += size;
}

HELPER void put(png_structp png, png_bytep from, size_t size) {
  struct bytes *b = (struct bytes *)png_get_io_ptr(png);
  b->data = (png_bytep)realloc(b->data, b->size + size);
  memcpy(b->data + b->size, from, size);
  b->size += size;
}

static bool is_silent;

HELPER void print_error(png_structp png, png_const_charp message) {
  if (!is_silent)
    printf("error: %s\n", message);
  png_longjmp(png, 1);
}

HELPER void print_warning(png_structp png, png_const_charp message) {
  (void)png;
  if (!is_silent)
    printf("warning: %s\n", message);
}

HELPER png_structp reader(struct bytes *from) {
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL,
                                           print_error, print_warning);
  from->at = 0;
  png_set_read_fn(png, from, take);
  return png;
}

HELPER png_structp writer(struct bytes *to) {
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL,
                                            print_error, print_warning);
  png_set_write_fn(png, to, put, NULL);
  return png;
}

// Runs a statement that may take the error path.
#define TRY(png, ...)                                                          \
  do {                                                                         \
    if (!setjmp(png_jmpbuf(png))) {                                            \
      __VA_ARGS__;                                                             \
    }                                                                          \
  } while (0)

struct format {
  int color, depth;
};

static const struct format formats[] = {
    {0, 1}, {0, 2}, {0, 4}, {0, 8}, {0, 16}, {2, 8}, {2, 16}, {3, 1},
    {3, 2}, {3, 4}, {3, 8}, {4, 8}, {4, 16}, {6, 8}, {6, 16}};

HELPER void describe(png_structp png, png_infop info, struct format f,
                     png_uint_32 width, png_uint_32 height, int interlace) {
  png_set_IHDR(png, info, width, height, f.depth, f.color, interlace, 0, 0);
  if (f.color == PNG_COLOR_TYPE_PALETTE) {
    png_bytep colors = noise(3 << f.depth);
    png_set_PLTE(png, info, (png_colorp)colors, 1 << f.depth);
    free(colors);
  }
}

HELPER void write_noise(png_structp png, png_infop info) {
  for (int passes = png_set_interlace_handling(png); passes; passes--)
    for (png_uint_32 y = png_get_image_height(png, info); y; y--) {
      png_bytep row = noise(png_get_rowbytes(png, info));
      png_write_row(png, row);
      free(row);
    }
}

HELPER struct bytes make(struct format f, png_uint_32 width, png_uint_32 height,
                         int interlace, bool transparent) {
  struct bytes b = {NULL, 0, 0};
  png_structp png = writer(&b);
  png_infop info = png_create_info_struct(png);
  describe(png, info, f, width, height, interlace);
  png_color_16 color = {0, 1, 1, 1, 1};
  if (transparent && !(f.color & PNG_COLOR_MASK_ALPHA))
    png_set_tRNS(png, info, f.color == 3 ? (png_const_bytep) "\x80" : NULL, 1,
                 &color);
  png_write_info(png, info);
  write_noise(png, info);
  png_write_end(png, info);
  png_destroy_write_struct(&png, &info);
  return b;
}

#endif
