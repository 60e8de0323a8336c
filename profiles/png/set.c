/* SPDX-License-Identifier: MIT */
/*
 * Setters whose sizes no contract can state. A count that libpng rejects
 * without a look at the data crosses with no data.
 */
#include "call.h"
#include <string.h>

static int up_to(int count, int most) {
  return count > 0 && count <= most ? count : 0;
}

void png_set_PLTE(png_structp png, png_infop info, png_const_colorp palette,
                  int count) {
  if (!png || !info)
    return;
  int size = up_to(count, COLORS);
  CALL(png, FAILS,
       INSIDE(set_PLTE)(png->inner, info->inner, palette, count, size));
  if (size == count)
    info->palette_size = size;
}

void png_set_tRNS(png_structp png, png_infop info, png_const_bytep alphas,
                  int count, png_const_color_16p color) {
  if (!png || !info)
    return;
  int size = up_to(count, COLORS);
  CALL(png, FAILS,
       INSIDE(set_tRNS)(png->inner, info->inner, alphas, count, color, size));
  info->most_alphas = size ? size : 1;
  info->has_file_tRNS = false;
}

/* There is a count for each colour that the application knows of. */
void png_set_hIST(png_const_structp png, png_infop info,
                  png_const_uint_16p counts) {
  if (!png || !info)
    return;
  png_colorp palette;
  if (!info->palette_size)
    png_get_PLTE(png, info, &palette, NULL);
  png_uint_16 all[COLORS] = {0};
  if (counts)
    memcpy(all, counts, info->palette_size * sizeof *counts);
  CALL(png, WARNS, INSIDE(set_hIST)(png->inner, info->inner, all));
}

/* Most programs leave an entry's language unset, unless it is an iTXt. */
void png_set_text(png_const_structp png, png_infop info, png_const_textp texts,
                  int count) {
  for (int i = 0; png && info && texts && i < count; i++) {
    png_const_textp t = &texts[i];
    bool is_international =
        t->compression > 0 && t->compression < PNG_TEXT_COMPRESSION_LAST;
    if (t->key)
      CALL(png, FAILS,
           INSIDE(set_text)(png->inner, info->inner, t->compression, t->key,
                            t->text, is_international ? t->lang : NULL,
                            is_international ? t->lang_key : NULL));
  }
}

void png_set_pCAL(png_const_structp png, png_infop info,
                  png_const_charp purpose, png_int_32 x0, png_int_32 x1,
                  int type, int count, png_const_charp units,
                  png_charpp params) {
  if (png && info)
    CALL(png, FAILS,
         INSIDE(set_pCAL)(png->inner, info->inner, purpose, x0, x1, type, count,
                          units, params, up_to(count, 255)));
}

void png_set_sPLT(png_const_structp png, png_infop info,
                  png_const_sPLT_tp palettes, int count) {
  for (int i = 0; png && info && palettes && i < count; i++) {
    png_sPLT_t palette = palettes[i];
    palette.nentries = up_to(palette.nentries, INT_MAX);
    CALL(png, FAILS, INSIDE(set_sPLT)(png->inner, info->inner, &palette, 1));
  }
}

void png_set_unknown_chunks(png_const_structp png, png_infop info,
                            png_const_unknown_chunkp chunks, int count) {
  if (png && info && count > 0)
    CALL(png, FAILS,
         INSIDE(set_unknown_chunks)(png->inner, info->inner, chunks, count));
}

/* The last name needs no NUL of the application's. */
void png_set_keep_unknown_chunks(png_structp png, int keep,
                                 png_const_bytep names, int count) {
  size_t size = up_to(count, UINT_MAX / 5) * (size_t)5;
  if (png)
    CALL(png, FAILS,
         INSIDE(set_keep_unknown_chunks)(png->inner, keep, names, count,
                                         size ? size - 1 : 0));
}

void png_set_quantize(png_structp png, png_colorp palette, int count, int most,
                      png_const_uint_16p histogram, int full) {
  if (!png)
    return;
  if (count < 0)
    png_error(png, "Invalid palette length");
  CALL(png, FAILS,
       INSIDE(set_quantize)(png->inner, palette, count, most, histogram, full));
  if (full && !png->has_started)
    png->transforms |= QUANTIZE;
}

void png_set_invalid(png_const_structp png, png_infop info, int mask) {
  if (!png || !info)
    return;
  CALL(png, QUIET, INSIDE(set_invalid)(png->inner, info->inner, mask));
  info->has_rows &= !(mask & PNG_INFO_IDAT);
  info->has_file_tRNS &= !(mask & PNG_INFO_tRNS);
}

void png_free_data(png_const_structp png, png_infop info, png_uint_32 mask,
                   int which) {
  if (!png || !info)
    return;
  CALL(png, QUIET, INSIDE(free_data)(png->inner, info->inner, mask, which));
  if (mask & PNG_FREE_ROWS)
    lbox_png_free_rows(info);
  if (mask & PNG_FREE_PLTE)
    info->palette_size = 0;
  info->has_file_tRNS &= !(mask & PNG_FREE_TRNS);
  if (which != -1) {
    info->has_gaps = true;
    return;
  }
  if (mask & PNG_FREE_TEXT)
    info->texts = (struct list){0};
  if (mask & PNG_FREE_SPLT)
    info->palettes = (struct list){0};
  if (mask & PNG_FREE_UNKN)
    info->unknowns = (struct list){0};
}

void png_build_grayscale_palette(int depth, png_colorp palette) {
  if (depth == 1 || depth == 2 || depth == 4 || depth == 8)
    INSIDE(build_grayscale_palette)(depth, palette, 1 << depth);
}

int png_convert_to_rfc1123_buffer(char out[29], png_const_timep time) {
  char text[29] = "";
  if (!out || !INSIDE(convert_to_rfc1123_buffer)(text, time))
    return 0;
  text[sizeof text - 1] = 0;
  strcpy(out, text);
  return 1;
}
