/* SPDX-License-Identifier: MIT */
/*
 * The simplified API, in the compartment. It takes no callbacks, so it gets an
 * unbuffered stream that leads to the root.
 */
#include "entries.h"
#include <stdlib.h>
#include <string.h>

struct reader {
  png_image image;
  FILE *stream;
};

static ssize_t on_read(void *cookie, char *data, size_t size) {
  (void)cookie;
  return lbox_png_on_read((png_bytep)data, size);
}

static ssize_t on_write(void *cookie, const char *data, size_t size) {
  (void)cookie;
  return lbox_png_on_write((png_bytep)data, size) ? (ssize_t)size : -1;
}

static FILE *open_stream(const char *mode) {
  FILE *stream = fopencookie(
      NULL, mode, (cookie_io_functions_t){.read = on_read, .write = on_write});
  if (stream)
    setvbuf(stream, NULL, _IONBF, 0);
  return stream;
}

static void report(struct image_facts *facts, const png_image *image) {
  COPY_IMAGE_FACTS(facts, image);
  memcpy(facts->message, image->message, sizeof facts->message);
}

static void release(struct reader *r) {
  png_image_free(&r->image);
  if (r->stream)
    fclose(r->stream);
  free(r);
}

void *INSIDE(image_begin)(struct image_facts *facts) {
  struct reader *r = calloc(1, sizeof *r);
  if (!r)
    return NULL;
  r->image.version = PNG_IMAGE_VERSION;
  bool ok = (r->stream = open_stream("r")) &&
            png_image_begin_read_from_stdio(&r->image, r->stream);
  report(facts, &r->image);
  if (ok)
    return r;
  release(r);
  return NULL;
}

bool INSIDE(image_finish)(void *reader, struct image_facts *facts,
                          png_const_colorp background, void *pixels,
                          void *colormap, size_t size) {
  (void)size;
  png_imagep image = &((struct reader *)reader)->image;
  COPY_IMAGE_FACTS(image, facts);
  bool ok = png_image_finish_read(image, background, pixels, 0, colormap);
  report(facts, image);
  return ok;
}

void INSIDE(image_free)(void *reader) { release(reader); }

bool INSIDE(image_write)(struct image_facts *facts, int to_8_bits, void *pixels,
                         const void *colormap, size_t size) {
  (void)size;
  png_image image = {.version = PNG_IMAGE_VERSION};
  COPY_IMAGE_FACTS(&image, facts);
  FILE *stream = open_stream("w");
  if (!stream)
    return false;
  bool ok =
      png_image_write_to_stdio(&image, stream, to_8_bits, pixels, 0, colormap);
  fclose(stream);
  report(facts, &image);
  return ok;
}
