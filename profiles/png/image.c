/* SPDX-License-Identifier: MIT */
/*
 * The simplified API. libpng works on a packed image in its own memory, and the
 * root copies rows by the application's png_image, which libpng cannot change.
 */
#include "image.h"
#include <stdlib.h>
#include <string.h>

void png_image_free(png_imagep image) {
  png_controlp c = image ? image->opaque : NULL;
  if (!c)
    return;
  if (c->png->inner)
    CALL(c->png, QUIET, INSIDE(image_free)(c->png->inner));
  if (c->owned)
    fclose(c->owned);
  lbox_png_delete(c->png);
  free(c);
  image->opaque = NULL;
}

int lbox_png_fail(png_imagep image, const char *function, const char *problem) {
  snprintf(image->message, sizeof image->message, "%s%s", function, problem);
  image->warning_or_error |= PNG_IMAGE_ERROR;
  png_image_free(image);
  return 0;
}

/* Passes on libpng's message, or the glue's, and frees the image on failure. */
int lbox_png_conclude(png_imagep image, struct image_facts *facts, bool ok) {
  const char *broken = image->opaque->png->broken;
  facts->message[sizeof facts->message - 1] = 0;
  if (facts->warning_or_error != image->warning_or_error)
    strcpy(image->message, facts->message);
  image->warning_or_error |= facts->warning_or_error & PNG_IMAGE_WARNING;
  if (ok && !broken)
    return 1;
  return lbox_png_fail(image, "",
                       broken ? broken
                       : facts->warning_or_error & PNG_IMAGE_ERROR
                           ? facts->message
                           : "Out of memory");
}

static void read_memory(png_structp png, png_bytep data, size_t size) {
  struct memory *m = png->io_data;
  if (size > m->size - m->used) {
    lbox_png_break(png, "read beyond end of data");
    return;
  }
  memcpy(data, m->bytes + m->used, size);
  m->used += size;
}

/* What does not fit is counted. */
static void write_memory(png_structp png, png_bytep data, size_t size) {
  struct memory *m = png->io_data;
  if (size && m->used <= m->size && size <= m->size - m->used)
    memcpy(m->bytes + m->used, data, size);
  m->used += size;
}

/* The stream is a file, or else the memory. */
bool lbox_png_attach(png_imagep image, bool writes, FILE *file,
                     struct memory memory) {
  png_controlp c = calloc(1, sizeof *c);
  if (!c || !(c->png = lbox_png_new(writes))) {
    free(c);
    return lbox_png_fail(image, writes ? "png_image_write_" : "png_image_read",
                         ": out of memory");
  }
  image->opaque = c;
  c->memory = memory;
  c->png->io_data = file ? (void *)file : &c->memory;
  c->png->on_io = file ? NULL : writes ? write_memory : read_memory;
  return true;
}

enum misfit lbox_png_lay_out(struct layout *l, png_imagep image,
                             const void *buffer, png_int_32 stride) {
  size_t unit = PNG_IMAGE_PIXEL_COMPONENT_SIZE(image->format);
  size_t width = (size_t)image->width * PNG_IMAGE_PIXEL_CHANNELS(image->format);
  size_t span = stride ? (size_t)labs(stride) : width;
  if (width > PNG_UINT_31_MAX)
    return TOO_WIDE;
  if (span < width)
    return OVERLAPS;
  if ((image->opaque->png->writes ? width : span * unit) * image->height >
      PNG_UINT_32_MAX)
    return TOO_LARGE;
  *l = (struct layout){(png_bytep)buffer, span * unit, width * unit,
                       image->height, 0};
  if (stride < 0 && l->height) {
    l->first += (l->height - 1) * l->stride;
    l->stride = -l->stride;
  }
  if (image->format & PNG_FORMAT_FLAG_COLORMAP)
    l->colormap_size =
        PNG_IMAGE_SAMPLE_SIZE(image->format) *
        (image->colormap_entries < COLORS ? image->colormap_entries : COLORS);
  return FITS;
}

/* What lies between the rows neither crosses nor changes. */
void lbox_png_copy_rows(png_structp png, struct layout l, png_bytep packed,
                        bool inward) {
  if (l.stride == (ptrdiff_t)l.row_size) {
    l.row_size *= l.height;
    l.height = 1;
  }
  for (size_t y = 0; y < l.height; y++, packed += l.row_size) {
    png_bytep row = l.first + (ptrdiff_t)y * l.stride;
    if (inward)
      memcpy(packed, row, l.row_size);
    else
      lbox_png_fetch(png, row, packed, l.row_size);
  }
}

png_bytep lbox_png_stage(png_structp png, struct layout l, bool shows_pixels) {
  size_t size = l.row_size * l.height;
  png_bytep packed = is_alive(png) ? lbox_alloc(png->box, size + 1) : NULL;
  if (packed && shows_pixels)
    lbox_png_copy_rows(png, l, packed, true);
  else if (packed)
    memset(packed, 0, size);
  return packed;
}
