/* SPDX-License-Identifier: MIT */
/*
 * The size of the image and of its rows.
 *
 * An application may size its rows by png_get_rowbytes, by the width and the
 * pixel format, or by what it knows its transforms to give. So the root works
 * the format out from the file's header and the transforms that were asked for,
 * answers every question from that, and fails if libpng disagrees.
 */
#include "call.h"

static png_byte channels_of(unsigned color) {
  return (color & PNG_COLOR_MASK_PALETTE ? 1
          : color & PNG_COLOR_MASK_COLOR ? 3
                                         : 1) +
         !!(color & PNG_COLOR_MASK_ALPHA);
}

static size_t size_of_row(struct shape s) {
  return row_bytes((png_byte)(s.depth * s.channels), s.width);
}

bool lbox_png_is_valid_header(png_const_structp png) {
  /* Each depth is a power of two, so a sum of them is a set. */
  static const png_byte depths[] = {[PNG_COLOR_TYPE_GRAY] = 1 + 2 + 4 + 8 + 16,
                                    [PNG_COLOR_TYPE_PALETTE] = 1 + 2 + 4 + 8,
                                    [PNG_COLOR_TYPE_RGB] = 8 + 16,
                                    [PNG_COLOR_TYPE_GA] = 8 + 16,
                                    [PNG_COLOR_TYPE_RGBA] = 8 + 16};
  struct shape s = png->header;
  return s.width && s.width <= png->most_width && s.height &&
         s.height <= png->most_height &&
         (s.width | s.height) <= PNG_UINT_31_MAX && s.color < sizeof depths &&
         (depths[s.color] & s.depth) && !(s.depth & (s.depth - 1)) &&
         s.interlace < PNG_INTERLACE_LAST && !s.compression &&
         (!s.filter || s.filter == PNG_INTRAPIXEL_DIFFERENCING);
}

void png_set_user_limits(png_structp png, png_uint_32 width,
                         png_uint_32 height) {
  CALL(png, QUIET, INSIDE(set_user_limits)(INNER(png), width, height));
  if (png) {
    png->most_width = width;
    png->most_height = height;
  }
}

static bool agrees(png_const_structp png, png_const_infop info, struct shape s,
                   bool *is_transparent) {
  struct shape its = {0};
  *is_transparent =
      ASK(png, QUIET, INSIDE(describe)(png->inner, info->inner, &its));
  return its.width == s.width && its.height == s.height &&
         its.depth == s.depth && its.color == s.color &&
         its.channels == s.channels && its.interlace == s.interlace;
}

static bool show_header(png_const_structp png, png_infop info,
                        bool *is_transparent) {
  struct shape s = png->header;
  s.channels = channels_of(s.color);
  if (!lbox_png_is_valid_header(png) || !agrees(png, info, s, is_transparent))
    return false;
  info->shape = s;
  return true;
}

/* libpng says that it has read all that comes before the pixels. */
void lbox_png_take_header(png_structp png, png_infop info) {
  if (png->has_header)
    return;
  if (!show_header(png, info, &png->is_transparent) ||
      (png->is_transparent && !png->scan.saw_tRNS))
    lbox_png_refuse(png, "libpng reported a header that is not the file's");
  png->has_header = info->has_file_tRNS = true;
}

void png_read_info(png_structp png, png_infop info) {
  if (!png || !info)
    return;
  info->gets_header = true;
  CALL(png, READS, INSIDE(read_info)(png->inner, info->inner));
  lbox_png_take_header(png, info);
}

/* The header is there to see as soon as libpng has accepted its chunk. */
static struct shape shape_of(png_const_structp png, png_const_infop info) {
  if (!png || !info)
    return (struct shape){0};
  bool is_transparent;
  if (info->gets_header && !info->shape.width && !png->has_header)
    show_header(png, (png_infop)info, &is_transparent);
  return info->shape;
}

#define GETTER(type, name, field)                                              \
  type png_get_##name(png_const_structp png, png_const_infop info) {           \
    return shape_of(png, info).field;                                          \
  }
GETTER(png_uint_32, image_width, width)
GETTER(png_uint_32, image_height, height)
GETTER(png_byte, bit_depth, depth)
GETTER(png_byte, color_type, color)
GETTER(png_byte, channels, channels)
GETTER(png_byte, interlace_type, interlace)
GETTER(png_byte, compression_type, compression)
GETTER(png_byte, filter_type, filter)

size_t png_get_rowbytes(png_const_structp png, png_const_infop info) {
  return size_of_row(shape_of(png, info));
}

png_uint_32 png_get_IHDR(png_const_structp png, png_const_infop info,
                         png_uint_32 *width, png_uint_32 *height, int *depth,
                         int *color, int *interlace, int *compression,
                         int *filter) {
  if (!png || !info)
    return 0;
  struct shape s = shape_of(png, info);
  if (!s.width)
    png_error(png, "Invalid IHDR data");
  GIVE(width, s.width);
  GIVE(height, s.height);
  GIVE(depth, s.depth);
  GIVE(color, s.color);
  GIVE(interlace, s.interlace);
  GIVE(compression, s.compression);
  GIVE(filter, s.filter);
  return 1;
}

void png_set_IHDR(png_const_structp png, png_infop info, png_uint_32 width,
                  png_uint_32 height, int depth, int color, int interlace,
                  int compression, int filter) {
  if (!png || !info)
    return;
  info->shape =
      (struct shape){width,     height,      depth, color, channels_of(color),
                     interlace, compression, filter};
  CALL(png, FAILS,
       INSIDE(set_IHDR)(png->inner, info->inner, width, height, depth, color,
                        interlace, compression, filter));
}

/* Over a gray background, gray becomes RGB too late to be quantized. */
static bool stays_gray(png_const_structp png) {
  unsigned t = png->transforms;
  return t & FILES_BACKGROUND
             ? !(png->header.color & PNG_COLOR_MASK_COLOR)
             : (t & GRAY_BACKGROUND) && !(t & COLORED_BACKGROUND);
}

/*
 * For a few mixtures libpng reports one format and decodes to another. It
 * notices, and fails, only if png_read_update_info was called.
 */
static struct shape as_read(png_const_structp png, struct shape s,
                            bool as_reported) {
  unsigned t = png->transforms;
  bool is_indexed = s.color == PNG_COLOR_TYPE_PALETTE;
  if ((t & EXPAND) || (is_indexed && (t & TO_GRAY))) {
    s.color &= ~PNG_COLOR_MASK_PALETTE;
    if (png->is_transparent && (is_indexed || (t & EXPAND_TRNS)))
      s.color |= PNG_COLOR_MASK_ALPHA;
    if (s.depth < 8)
      s.depth = 8;
  }
  if (s.depth == 16 && (t & TO_8))
    s.depth = 8;
  if (t & TO_GRAY)
    s.color &= ~PNG_COLOR_MASK_COLOR;
  if ((t & TO_RGB) && (as_reported ? !(t & TO_GRAY) : !stays_gray(png)))
    s.color |= PNG_COLOR_MASK_COLOR;
  if ((t & QUANTIZE) && (s.color & PNG_COLOR_MASK_COLOR) && s.depth == 8)
    s.color = PNG_COLOR_TYPE_PALETTE;
  if ((t & TO_RGB) && !as_reported)
    s.color |= PNG_COLOR_MASK_COLOR;
  if ((t & TO_16) && s.color != PNG_COLOR_TYPE_PALETTE)
    s.depth = 16;
  if ((t & PACK) && s.depth < 8)
    s.depth = 8;
  if (t & STRIP_ALPHA)
    s.color &= ~PNG_COLOR_MASK_ALPHA;
  s.channels = channels_of(s.color);
  if ((t & FILLER) && (as_reported || s.depth >= 8) &&
      (s.color == PNG_COLOR_TYPE_RGB || s.color == PNG_COLOR_TYPE_GRAY)) {
    s.channels++;
    if (t & ADD_ALPHA)
      s.color |= PNG_COLOR_MASK_ALPHA;
  }
  return s;
}

static struct shape as_written(png_const_structp png, struct shape s) {
  s.channels = channels_of(s.color);
  if ((png->transforms & FILLER) && s.depth >= 8 &&
      (s.color == PNG_COLOR_TYPE_RGB || s.color == PNG_COLOR_TYPE_GRAY))
    s.channels++;
  if ((png->transforms & PACK) && s.depth < 8)
    s.depth = 8;
  return s;
}

static struct shape after_user(png_const_structp png, struct shape s) {
  if (png->writes || !(png->transforms & USER))
    return s;
  s.depth = png->user_depth ? png->user_depth : s.depth;
  s.channels = png->user_channels ? png->user_channels : s.channels;
  return s;
}

void lbox_png_start_rows(png_structp png) {
  if (png->has_started)
    return;
  if (!png->has_header)
    png_error(png, png->writes
                       ? "png_write_info was never called before png_write_row"
                       : "Invalid attempt to read row data");
  png->before_user = png->writes ? as_written(png, png->header)
                                 : as_read(png, png->header, false);
  struct shape s = after_user(png, png->before_user);
  png->pixel_bits = (png_byte)(s.depth * s.channels);
  png->row_size = size_of_row(s);
  if (!png->row_size)
    lbox_png_refuse(png, "invalid user transform pixel depth");
  png->has_started = true;
}

void png_start_read_image(png_structp png) {
  if (!png)
    return;
  lbox_png_start_rows(png);
  CALL(png, FAILS, INSIDE(start_read_image)(png->inner));
}

void png_read_update_info(png_structp png, png_infop info) {
  if (!png || !info)
    return;
  bool is_repeated = png->has_started, is_transparent;
  lbox_png_start_rows(png);
  CALL(png, FAILS, INSIDE(read_update_info)(png->inner, info->inner));
  if (is_repeated)
    return;
  struct shape s = after_user(png, as_read(png, info->shape, true));
  if (!agrees(png, info, s, &is_transparent))
    lbox_png_refuse(png, "libpng reported a format that was not asked for");
  info->shape = s;
  png->reported_size = size_of_row(s);

  /* Gamma and backgrounds change these under pointers already given. */
  png_colorp palette;
  png_color_16p background;
  if (info->gave_palette)
    png_get_PLTE(png, info, &palette, &(int){0});
  if (info->gave_background)
    png_get_bKGD(png, info, &background);
}

int png_set_interlace_handling(png_structp png) {
  CALL(png, QUIET, INSIDE(set_interlace_handling)(INNER(png)));
  if (!png || !png->header.interlace)
    return 1;
  png->deinterlaces = true;
  return PASSES;
}
