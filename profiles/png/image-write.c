/* SPDX-License-Identifier: MIT */
/* Writing by the simplified API. The root opens the file. */
#include "image.h"
#include <errno.h>
#include <string.h>

static int write_image(png_imagep image, FILE *file, struct memory *memory,
                       int to_8_bits, const void *buffer, png_int_32 stride,
                       const void *colormap) {
  static const char *const problems[] = {
      [TOO_WIDE] = "image row stride too large",
      [OVERLAPS] = "supplied row stride too small",
      [TOO_LARGE] = "memory image too large"};
  if (!lbox_png_attach(image, true, file, *memory))
    return 0;
  struct layout l;
  enum misfit misfit = lbox_png_lay_out(&l, image, buffer, stride);
  if (misfit)
    return lbox_png_fail(image, "", problems[misfit]);
  png_structp png = image->opaque->png;
  struct image_facts facts = {0};
  COPY_IMAGE_FACTS(&facts, image);
  png_bytep packed = lbox_png_stage(png, l, true);
  bool ok = packed && ASK(png, MAY_WRITE,
                          INSIDE(image_write)(&facts, to_8_bits, packed,
                                              colormap, l.colormap_size));
  if (packed && is_alive(png))
    lbox_free(png->box, packed);
  *memory = image->opaque->memory;
  ok = lbox_png_conclude(image, &facts, ok);
  png_image_free(image);
  return ok;
}

int png_image_write_to_stdio(png_imagep image, FILE *file, int to_8_bits,
                             const void *buffer, png_int_32 stride,
                             const void *colormap) {
  return accepts(image, __func__, file && buffer) &&
         write_image(image, file, &(struct memory){0}, to_8_bits, buffer,
                     stride, colormap);
}

int png_image_write_to_memory(png_imagep image, void *bytes,
                              png_alloc_size_t *size, int to_8_bits,
                              const void *buffer, png_int_32 stride,
                              const void *colormap) {
  if (!accepts(image, __func__, size && buffer))
    return 0;
  if (!bytes)
    *size = 0;
  struct memory memory = {bytes, *size, 0};
  if (!write_image(image, NULL, &memory, to_8_bits, buffer, stride, colormap))
    return 0;
  *size = memory.used;
  return !bytes || memory.used <= memory.size;
}

int png_image_write_to_file(png_imagep image, const char *name, int to_8_bits,
                            const void *buffer, png_int_32 stride,
                            const void *colormap) {
  if (!accepts(image, __func__, name && buffer))
    return 0;
  FILE *file = fopen(name, "wb");
  if (!file)
    return lbox_png_fail(image, "", strerror(errno));
  bool ok = png_image_write_to_stdio(image, file, to_8_bits, buffer, stride,
                                     colormap);
  if (fclose(file) && ok)
    ok = lbox_png_fail(image, "", strerror(errno));
  if (!ok)
    remove(name);
  return ok;
}
