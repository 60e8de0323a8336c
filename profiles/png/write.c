/* SPDX-License-Identifier: MIT */
/* Writing. libpng gets as much of each row as the application's header says. */
#include "call.h"

/* What was asked for before this does not change the size of a row. */
static void take_header(png_structp png, png_const_infop info) {
  if (!png->writes)
    png_error(png, "png_write_info was given a structure that reads");
  if (png->has_header)
    return;
  png->header = info->shape;
  png->has_header = info->shape.width;
  png->transforms &= ~(PACK | FILLER);
}

void png_write_info_before_PLTE(png_structp png, png_const_infop info) {
  if (!png || !info)
    return;
  take_header(png, info);
  CALL(png, WRITES, INSIDE(write_info_before_PLTE)(png->inner, info->inner));
}

void png_write_info(png_structp png, png_const_infop info) {
  if (!png || !info)
    return;
  take_header(png, info);
  CALL(png, WRITES, INSIDE(write_info)(png->inner, info->inner));
}

/* An application that interlaces for itself sends each pass as a small image.
 */
static bool sends_passes(png_const_structp png) {
  return png->header.interlace && !png->deinterlaces;
}

static png_uint_32 width_of(png_const_structp png, int pass) {
  png_uint_32 width = png->header.width;
  return sends_passes(png) ? PNG_PASS_COLS(width, pass) : width;
}

static png_uint_32 height_of(png_const_structp png, int pass) {
  png_uint_32 height = png->header.height;
  return sends_passes(png) ? PNG_PASS_ROWS(height, pass) : height;
}

static void advance(png_structp png) {
  struct place *at = &png->next;
  if (++at->y < height_of(png, at->pass))
    return;
  *at = (struct place){0, png->header.interlace ? at->pass + 1 : PASSES};
  while (at->pass < PASSES &&
         (!width_of(png, at->pass) || !height_of(png, at->pass)))
    at->pass++;
}

void png_write_row(png_structp png, png_const_bytep row) {
  if (!png)
    return;
  lbox_png_start_rows(png);
  struct place at = png->next;
  if (!png->writes || at.pass == PASSES)
    png_error(png, "there is no room for another row");
  size_t size = row_bytes(png->pixel_bits, width_of(png, at.pass));
  if (png->deinterlaces && (!PNG_ROW_IN_INTERLACE_PASS(at.y, at.pass) ||
                            !PNG_PASS_COLS(png->header.width, at.pass)))
    row = NULL;
  CALL(png,
       WRITES | MAY_TRANSFORM | MAY_REPORT | (png->flushes ? MAY_FLUSH : 0),
       INSIDE(write_row)(png->inner, row, size));
  advance(png);
}

void png_write_rows(png_structp png, png_bytepp rows, png_uint_32 count) {
  for (png_uint_32 i = 0; png && i < count; i++)
    png_write_row(png, rows[i]);
}

void png_write_image(png_structp png, png_bytepp image) {
  if (!png)
    return;
  for (int passes = png_set_interlace_handling(png); passes; passes--)
    png_write_rows(png, image, png->header.height);
}
