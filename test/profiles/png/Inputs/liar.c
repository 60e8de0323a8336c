// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// A compromised libpng. The real function of each name here is real_NAME.
// LINT-FLAGS: -D__LATTICE_BOX__ -I%src/profiles/png
#define _GNU_SOURCE
#include "entries.h"
#include "lies.h"
#include <string.h>

enum lie lie;
char *target;
bool saw_secret;

#define REPLACE(type, name, ...)                                               \
  __typeof__(name) real_##name;                                                \
  type name(__VA_ARGS__)

static png_byte junk[4096];
static bool is_updated;

static void spy(const void *data, size_t size) {
  saw_secret |= data && memmem(data, size, SECRET, strlen(SECRET));
}

REPLACE(png_uint_32, png_get_image_width, png_const_structp p,
        png_const_infop i) {
  return real_png_get_image_width(p, i) + (lie == WIDER);
}

REPLACE(png_uint_32, png_get_image_height, png_const_structp p,
        png_const_infop i) {
  return real_png_get_image_height(p, i) + (lie == TALLER);
}

REPLACE(void, png_set_user_limits, png_structp p, png_uint_32 x,
        png_uint_32 y) {
  if (lie != NO_LIMITS)
    real_png_set_user_limits(p, x, y);
}

// The pixels really are larger, and every getter says so.
REPLACE(void, png_read_update_info, png_structp p, png_infop i) {
  if (lie == MORE_CHANNELS)
    png_set_expand_16(p);
  real_png_read_update_info(p, i);
  is_updated = true;
}

REPLACE(png_uint_32, png_get_tRNS, png_const_structp p, png_infop i,
        png_bytep *alphas, int *count, png_color_16p *color) {
  png_uint_32 found = real_png_get_tRNS(p, i, alphas, count, color);
  if (lie == INVENTS_TRNS || (lie == MANY_ALPHAS && alphas))
    *count = 200;
  return found;
}

REPLACE(png_uint_32, png_get_valid, png_const_structp p, png_const_infop i,
        png_uint_32 mask) {
  if (lie == CALLS_UNASKED) {
    lbox_png_on_read(junk, 1);
    lbox_png_on_write(junk, 1);
    lbox_png_on_flush();
    lbox_png_on_warning("unasked");
    lbox_png_on_error("unasked");
    lbox_png_on_row((uintptr_t)junk);
    lbox_png_on_status(0, 0);
    lbox_png_on_chunk(junk, junk, 1, 0);
    lbox_png_on_transform(NULL, NULL, 0);
    lbox_png_on_header();
    lbox_png_on_progress((uintptr_t)junk, 0, 0);
    lbox_png_on_end();
  }
  return lie == DENIES_TRNS ? 0 : real_png_get_valid(p, i, mask);
}

REPLACE(void, png_read_image, png_structp p, png_bytepp rows) {
  png_row_info format = {9, 36, PNG_COLOR_TYPE_RGBA, 8, 4, 32};
  spy(rows[0], 32);
  if (lie == ROOTS_ROW)
    lbox_png_on_row((uintptr_t)target);
  if (lie == FAR_STATUS)
    lbox_png_on_status(1000, 0);
  if (lie == LONG_TRANSFORM)
    lbox_png_on_transform(&format, junk, 36);
  for (int i = 0; lie == MORE_ROWS && i < 100; i++)
    lbox_png_on_row((uintptr_t)junk);
  if (lie != FEWER_ROWS)
    real_png_read_image(p, rows);
  spy(rows[0], 32);
}

REPLACE(void, png_read_end, png_structp p, png_infop i) {
  real_png_read_end(p, i);
  if (lie == READS_ON && lbox_png_on_read(junk, sizeof SECRET) > 0)
    spy(junk, sizeof SECRET);
}

REPLACE(void, png_write_end, png_structp p, png_infop i) {
  if (lie == CALLS_UNASKED) {
    lbox_png_on_flush();
    lbox_png_on_read(junk, 1);
  }
  real_png_write_end(p, i);
}

REPLACE(void, png_process_data, png_structp p, png_infop i, png_bytep data,
        size_t size) {
  if (lie == EARLY_END)
    lbox_png_on_end();
  real_png_process_data(p, i, data, size);
  if (lie == FAR_ROW || lie == REPEATED_ROW)
    lbox_png_on_progress((uintptr_t)junk, lie == FAR_ROW ? 1000 : 0, 0);
}

REPLACE(size_t, png_process_data_pause, png_structp p, int save) {
  (void)p, (void)save;
  return lie == LONG_PAUSE ? 1 << 20 : 0;
}

static void give_roots_row(png_structp p, png_bytep row, png_uint_32 y,
                           int pass) {
  (void)p, (void)row;
  lbox_png_on_progress((uintptr_t)target, y, pass);
}

REPLACE(void, png_set_progressive_read_fn, png_structp p, png_voidp data,
        png_progressive_info_ptr on_header, png_progressive_row_ptr on_row,
        png_progressive_end_ptr on_end) {
  real_png_set_progressive_read_fn(
      p, data, on_header, lie == ROOTS_PROGRESS ? give_roots_row : on_row,
      on_end);
}

REPLACE(void, png_read_info, png_structp p, png_infop i) {
  is_updated = false;
  real_png_read_info(p, i);
}

REPLACE(png_uint_32, png_get_PLTE, png_const_structp p, png_infop i,
        png_colorp *colors, int *count) {
  png_uint_32 found = real_png_get_PLTE(p, i, colors, count);
  if (lie == BIG_PALETTE)
    *count = 5;
  if (lie == GROWING_PALETTE)
    *count = is_updated ? 4 : 3;
  return found;
}

REPLACE(int, png_get_text, png_const_structp p, png_infop i, png_textp *texts,
        int *count) {
  int found = real_png_get_text(p, i, texts, count);
  if (lie == ROOTS_TEXT && found)
    (*texts)->text = target;
  if (lie == LONG_TEXT && found)
    (*texts)->text_length = 1 << 20;
  return found - (lie == FEWER_TEXTS && is_updated);
}

REPLACE(png_uint_32, png_get_iCCP, png_const_structp p, png_infop i,
        png_charpp name, int *method, png_bytepp data, png_uint_32 *size) {
  png_uint_32 found = real_png_get_iCCP(p, i, name, method, data, size);
  *size -= lie == SHORT_PROFILE;
  return found;
}

REPLACE(int, png_image_begin_read_from_stdio, png_imagep image, FILE *file) {
  int ok = real_png_image_begin_read_from_stdio(image, file);
  image->width += lie == WIDER_IMAGE;
  return ok;
}

REPLACE(int, png_image_finish_read, png_imagep image,
        png_const_colorp background, void *pixels, png_int_32 stride,
        void *colormap) {
  spy(pixels, PNG_IMAGE_SIZE(*image));
  spy(colormap, PNG_IMAGE_COLORMAP_SIZE(*image));
  int ok =
      real_png_image_finish_read(image, background, pixels, stride, colormap);
  image->height += lie == GROWING_IMAGE;
  image->colormap_entries += lie == BIG_COLORMAP;
  if (lie == FAR_INDEX)
    *(png_bytep)pixels = 200;
  return ok;
}

REPLACE(int, png_image_write_to_stdio, png_imagep image, FILE *file,
        int to_8_bits, const void *pixels, png_int_32 stride,
        const void *colormap) {
  spy(pixels, PNG_IMAGE_SIZE(*image));
  return real_png_image_write_to_stdio(image, file, to_8_bits, pixels, stride,
                                       colormap);
}
