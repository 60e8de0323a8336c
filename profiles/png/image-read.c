/* SPDX-License-Identifier: MIT */
/* Reading by the simplified API. The root opens the file. */
#include "image.h"
#include <errno.h>
#include <string.h>

static bool is_the_files(png_const_structp png, const struct image_facts *f) {
  struct shape s = png->header;
  unsigned format =
      (s.color & PNG_COLOR_MASK_COLOR ? PNG_FORMAT_FLAG_COLOR : 0) |
      (s.color & PNG_COLOR_MASK_ALPHA ? PNG_FORMAT_FLAG_ALPHA : 0) |
      (s.color & PNG_COLOR_MASK_PALETTE ? PNG_FORMAT_FLAG_COLORMAP : 0) |
      (s.depth == 16 ? PNG_FORMAT_FLAG_LINEAR : 0);
  return lbox_png_is_valid_header(png) && f->width == s.width &&
         f->height == s.height &&
         f->colormap_entries <= (s.depth < 8 ? 1U << s.depth : COLORS) &&
         (f->format == format ||
          (png->scan.saw_tRNS &&
           f->format == (format | PNG_FORMAT_FLAG_ALPHA)));
}

static int begin(png_imagep image, FILE *file, struct memory memory) {
  if (image->opaque)
    return lbox_png_fail(image, "png_image_read", ": opaque pointer not NULL");
  *image = (png_image){.version = PNG_IMAGE_VERSION};
  if (!lbox_png_attach(image, false, file, memory))
    return 0;
  png_structp png = image->opaque->png;
  struct image_facts facts = {0};
  png->inner = ASK(png, MAY_READ, INSIDE(image_begin)(&facts));
  if (png->inner && !is_the_files(png, &facts))
    lbox_png_break(png, "libpng reported a header that is not the file's");
  if (!lbox_png_conclude(image, &facts, png->inner))
    return 0;
  facts.warning_or_error = image->warning_or_error;
  facts.flags &= PNG_IMAGE_FLAG_COLORSPACE_NOT_sRGB;
  COPY_IMAGE_FACTS(image, &facts);
  image->opaque->has_alpha = facts.format & PNG_FORMAT_FLAG_ALPHA;
  return 1;
}

int png_image_begin_read_from_stdio(png_imagep image, FILE *file) {
  return accepts(image, __func__, file) &&
         begin(image, file, (struct memory){0});
}

int png_image_begin_read_from_memory(png_imagep image, png_const_voidp bytes,
                                     size_t size) {
  return accepts(image, __func__, bytes && size) &&
         begin(image, NULL, (struct memory){(png_bytep)bytes, size, 0});
}

int png_image_begin_read_from_file(png_imagep image, const char *name) {
  if (!accepts(image, __func__, name))
    return 0;
  FILE *file = fopen(name, "rb");
  if (!file)
    return lbox_png_fail(image, "", strerror(errno));
  if (begin(image, file, (struct memory){0})) {
    image->opaque->owned = file;
    return 1;
  }
  fclose(file);
  return 0;
}

static bool has_indices_below(struct layout l, unsigned count) {
  for (size_t y = 0; count < COLORS && y < l.height; y++) {
    png_const_bytep row = l.first + (ptrdiff_t)y * l.stride;
    for (png_const_bytep end = row + l.row_size; row != end; row++)
      if (*row >= count)
        return false;
  }
  return true;
}

int png_image_finish_read(png_imagep image, png_const_colorp background,
                          void *buffer, png_int_32 stride, void *colormap) {
  static const char *const problems[] = {[TOO_WIDE] = ": row_stride too large",
                                         [OVERLAPS] = ": invalid argument",
                                         [TOO_LARGE] = ": image too large"};
  if (image && image->version != PNG_IMAGE_VERSION)
    return lbox_png_fail(image, __func__, ": damaged PNG_IMAGE_VERSION");
  if (!accepts(image, __func__, image && image->opaque && buffer))
    return 0;
  struct layout l;
  enum misfit misfit = lbox_png_lay_out(&l, image, buffer, stride);
  if (misfit)
    return lbox_png_fail(image, __func__, problems[misfit]);
  bool is_mapped = image->format & PNG_FORMAT_FLAG_COLORMAP;
  if (is_mapped && (!colormap || !l.colormap_size))
    return lbox_png_fail(image, __func__, "[color-map]: no color-map");
  png_structp png = image->opaque->png;
  if (image->width != png->header.width || image->height != png->header.height)
    return lbox_png_fail(image, __func__, ": the image's size was changed");

  /* Only then is the image laid over what the buffer holds. */
  bool blends =
      image->opaque->has_alpha && !background &&
      !(image->format & (PNG_FORMAT_FLAG_ALPHA | PNG_FORMAT_FLAG_LINEAR |
                         PNG_FORMAT_FLAG_COLORMAP));
  struct image_facts facts = {0};
  COPY_IMAGE_FACTS(&facts, image);
  png_uint_16 colors[COLORS * 4];
  png_bytep packed = lbox_png_stage(png, l, blends);
  bool ok =
      packed &&
      ASK(png, MAY_READ,
          INSIDE(image_finish)(png->inner, &facts, background, packed,
                               is_mapped ? colors : NULL, l.colormap_size));
  if (packed && is_alive(png)) {
    lbox_png_copy_rows(png, l, packed, false);
    lbox_free(png->box, packed);
  }
  if (ok && is_mapped && !png->broken) {
    size_t size =
        (size_t)facts.colormap_entries * PNG_IMAGE_SAMPLE_SIZE(image->format);
    if (size > l.colormap_size || !has_indices_below(l, facts.colormap_entries))
      return lbox_png_fail(image, __func__,
                           ": a pixel is not in the color-map");
    memcpy(colormap, colors, size);
    image->colormap_entries = facts.colormap_entries;
  }
  ok = lbox_png_conclude(image, &facts, ok);
  png_image_free(image);
  return ok;
}
