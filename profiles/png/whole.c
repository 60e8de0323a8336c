/* SPDX-License-Identifier: MIT */
/* png_read_png and png_write_png. An info's rows never leave the root. */
#include "call.h"
#include <stdlib.h>

void lbox_png_free_rows(png_infop info) {
  if (!info->owns_rows)
    return;
  for (png_uint_32 y = 0; info->rows && y < info->shape.height; y++)
    free(info->rows[y]);
  free(info->rows);
  info->rows = NULL;
  info->has_rows = info->owns_rows = false;
}

png_bytepp png_get_rows(png_const_structp png, png_const_infop info) {
  return png && info ? info->rows : NULL;
}

void png_set_rows(png_const_structp png, png_infop info, png_bytepp rows) {
  if (!png || !info)
    return;
  if (info->rows && info->rows != rows)
    lbox_png_free_rows(info);
  info->rows = rows;
  info->has_rows |= rows != NULL;
}

/* Every other chunk is libpng's own copy, which only it can free. */
void png_data_freer(png_const_structp png, png_infop info, int freer,
                    png_uint_32 mask) {
  if (!png || !info)
    return;
  if (freer != PNG_DESTROY_WILL_FREE_DATA && freer != PNG_USER_WILL_FREE_DATA)
    png_error(png, "Unknown freer parameter in png_data_freer");
  if (freer == PNG_USER_WILL_FREE_DATA && (mask & ~PNG_FREE_ROWS))
    png_error(png, "only rows can be taken over from libpng's compartment");
  if (mask & PNG_FREE_ROWS)
    info->owns_rows = freer == PNG_DESTROY_WILL_FREE_DATA;
}

static void apply(png_structp png, png_infop info, int transforms) {
  static const struct {
    int flag;
    bool on_write;
    void (*set)(png_structp);
  } all[] = {{PNG_TRANSFORM_SCALE_16, false, png_set_scale_16},
             {PNG_TRANSFORM_STRIP_16, false, png_set_strip_16},
             {PNG_TRANSFORM_STRIP_ALPHA, false, png_set_strip_alpha},
             {PNG_TRANSFORM_EXPAND, false, png_set_expand},
             {PNG_TRANSFORM_GRAY_TO_RGB, false, png_set_gray_to_rgb},
             {PNG_TRANSFORM_EXPAND_16, false, png_set_expand_16},
             {PNG_TRANSFORM_PACKING, true, png_set_packing},
             {PNG_TRANSFORM_PACKSWAP, true, png_set_packswap},
             {PNG_TRANSFORM_INVERT_MONO, true, png_set_invert_mono},
             {PNG_TRANSFORM_BGR, true, png_set_bgr},
             {PNG_TRANSFORM_SWAP_ALPHA, true, png_set_swap_alpha},
             {PNG_TRANSFORM_SWAP_ENDIAN, true, png_set_swap},
             {PNG_TRANSFORM_INVERT_ALPHA, true, png_set_invert_alpha}};
  for (size_t i = 0; i < sizeof all / sizeof *all; i++)
    if ((transforms & all[i].flag) && (all[i].on_write || !png->writes))
      all[i].set(png);
  png_color_8p bits;
  if ((transforms & PNG_TRANSFORM_SHIFT) && png_get_sBIT(png, info, &bits))
    png_set_shift(png, bits);
}

void png_read_png(png_structp png, png_infop info, int transforms,
                  png_voidp unused) {
  (void)unused;
  if (!png || !info)
    return;
  png_read_info(png, info);
  png_uint_32 height = info->shape.height;
  if (height > PNG_UINT_32_MAX / sizeof(png_bytep))
    png_error(png, "Image is too high to process with png_read_png()");
  apply(png, info, transforms);
  png_set_interlace_handling(png);
  png_read_update_info(png, info);

  lbox_png_free_rows(info);
  if (!info->rows) {
    info->rows = png_calloc(png, height * sizeof *info->rows);
    info->owns_rows = true;
    for (png_uint_32 y = 0; y < height; y++)
      info->rows[y] = png_malloc(png, png->row_size);
  }
  png_read_image(png, info->rows);
  info->has_rows = true;
  png_read_end(png, info);
}

void png_write_png(png_structp png, png_infop info, int transforms,
                   png_voidp unused) {
  (void)unused;
  if (!png || !info)
    return;
  if (!info->has_rows) {
    png_benign_error(png, "no rows for png_write_image to write");
    return;
  }
  png_write_info(png, info);
  apply(png, info, transforms);
  bool before = transforms & PNG_TRANSFORM_STRIP_FILLER_BEFORE;
  bool after = transforms & PNG_TRANSFORM_STRIP_FILLER_AFTER;
  if (before && after)
    png_benign_error(png,
                     "PNG_TRANSFORM_STRIP_FILLER: BEFORE+AFTER not supported");
  if (before || after)
    png_set_filler(png, 0, after ? PNG_FILLER_AFTER : PNG_FILLER_BEFORE);
  png_write_image(png, info->rows);
  png_write_end(png, info);
}
