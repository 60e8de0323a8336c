/* SPDX-License-Identifier: MIT */
/* What reading and writing share in the simplified API. */
#ifndef LBOX_PNG_IMAGE_H
#define LBOX_PNG_IMAGE_H

#include "call.h"

struct memory {
  png_bytep bytes;
  size_t size, used;
};

struct png_control {
  png_structp png;
  struct memory memory;
  FILE *owned;
  bool has_alpha;
};

/* The application's buffer, in bytes. */
struct layout {
  png_bytep first;
  ptrdiff_t stride;
  size_t row_size, height, colormap_size;
};

enum misfit { FITS, TOO_WIDE, OVERLAPS, TOO_LARGE };

int lbox_png_fail(png_imagep image, const char *function, const char *problem);
int lbox_png_conclude(png_imagep image, struct image_facts *facts, bool ok);
bool lbox_png_attach(png_imagep image, bool writes, FILE *file,
                     struct memory memory);
enum misfit lbox_png_lay_out(struct layout *l, png_imagep image,
                             const void *buffer, png_int_32 stride);
void lbox_png_copy_rows(png_structp png, struct layout l, png_bytep packed,
                        bool inward);
png_bytep lbox_png_stage(png_structp png, struct layout l, bool shows_pixels);

static inline bool accepts(png_imagep image, const char *function,
                           bool has_all) {
  if (!image)
    return false;
  bool is_known = image->version == PNG_IMAGE_VERSION;
  if (is_known && has_all)
    return true;
  lbox_png_fail(image, function,
                is_known ? ": invalid argument"
                         : ": incorrect PNG_IMAGE_VERSION");
  return false;
}

#endif
