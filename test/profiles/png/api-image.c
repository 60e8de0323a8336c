// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The simplified API gives the plain build's pixels, files and messages.
//
// RUN: %{same} && same %{libpng}/contrib/pngsuite/{basn0g02,basn2c08,basn6a08,ftbbn3p08,ibasn4a16}.png
// RUN: FileCheck %s --input-file=boxed.out
// CHECK: read 1
// CHECK: wrote 1
// CHECK: 0 2 'read beyond end of data'
// CHECK: 0 2 'Read Error'
// CHECK: 0 2 'No such file or directory'

#include "common.h"

enum { ROOM = 32 * (32 * 4 + 3) };
static png_uint_16 pixels[ROOM], colormap[256 * 4];

static void show(const char *what, int result, png_imagep image) {
  printf("%s %d %u '%s' %u %u %x %x %u %d\n", what, result,
         image->warning_or_error, image->message, image->width, image->height,
         image->format, image->flags, image->colormap_entries, !image->opaque);
}

static png_image fresh(void) {
  return (png_image){.version = PNG_IMAGE_VERSION};
}

static void write_back(png_image image, int stride, int to_8_bits) {
  png_byte file[20000];
  png_alloc_size_t size = 99;
  show("sized",
       png_image_write_to_memory(&image, NULL, &size, to_8_bits, pixels, stride,
                                 colormap),
       &image);
  memset(file, 0, size);
  png_alloc_size_t less = size - 1;
  show("short",
       png_image_write_to_memory(&image, file, &less, to_8_bits, pixels, stride,
                                 colormap),
       &image);
  assert(less == size && !file[size - 1]);
  show("wrote",
       png_image_write_to_memory(&image, file, &size, to_8_bits, pixels, stride,
                                 colormap),
       &image);
  printf("%x\n", hash(file, size));
}

static void convert(struct bytes file, png_uint_32 format) {
  png_image image = fresh();
  show("began", png_image_begin_read_from_memory(&image, file.data, file.size),
       &image);
  image.format = format;
  image.colormap_entries = 256;
  int stride = (int)(pick() % 3 - 1) * (PNG_IMAGE_ROW_STRIDE(image) + 3);
  memset(pixels, 0x33, sizeof pixels);
  memset(colormap, 0x44, sizeof colormap);
  png_color green = {0, 200, 0};
  int ok = png_image_finish_read(&image, pick() & 1 ? &green : NULL, pixels,
                                 stride, colormap);
  show("read", ok, &image);
  if (!ok)
    return;
  printf("%x %x\n", hash(pixels, sizeof pixels),
         hash(colormap, PNG_IMAGE_COLORMAP_SIZE(image)));
  if (pick() % 3 == 0)
    write_back(image, stride, pick() & 1);
}

static void use_files(const char *name) {
  png_image image = fresh();
  show("file", png_image_begin_read_from_file(&image, name), &image);
  image.format = PNG_FORMAT_RGB;
  show("read", png_image_finish_read(&image, NULL, pixels, 0, NULL), &image);
  show("wrote", png_image_write_to_file(&image, "out.png", 0, pixels, 0, NULL),
       &image);

  // Two images in a row: reading the first takes nothing of the second.
  FILE *stream = fopen("out.png", "a+");
  image.flags |= PNG_IMAGE_FLAG_FAST;
  show("wrote", png_image_write_to_stdio(&image, stream, 0, pixels, 0, NULL),
       &image);
  rewind(stream);
  show("stream", png_image_begin_read_from_stdio(&image, stream), &image);
  show("read", png_image_finish_read(&image, NULL, pixels, 0, NULL), &image);
  printf("at %ld\n", ftell(stream));
  fclose(stream);
  struct bytes both = load("out.png");
  printf("%x\n", hash(both.data, both.size));
}

#define REFUSED(...)                                                           \
  do {                                                                         \
    png_image image = fresh(), *p = &image;                                    \
    show("refused", (__VA_ARGS__), p);                                         \
    png_image_free(p);                                                         \
  } while (0)

static void misuse(const char *name) {
  struct bytes file = load(name);
#define BEGUN png_image_begin_read_from_memory(p, file.data, file.size)
  REFUSED(png_image_begin_read_from_memory(p, file.data, 20));
  REFUSED(png_image_begin_read_from_memory(p, file.data + 1, 20));
  REFUSED(png_image_begin_read_from_memory(p, file.data, 0));
  REFUSED(png_image_begin_read_from_memory(p, file.data, file.size - 30),
          png_image_finish_read(p, NULL, pixels, 0, colormap));
  REFUSED(png_image_begin_read_from_file(p, "/dev/null"));
  REFUSED(png_image_begin_read_from_file(p, "missing.png"));
  REFUSED(p->version = 0, BEGUN);
  REFUSED(BEGUN, BEGUN);
  REFUSED(BEGUN, png_image_finish_read(p, NULL, pixels, 1, colormap));
  REFUSED(BEGUN, png_image_finish_read(p, NULL, pixels, INT_MAX, colormap));
  REFUSED(BEGUN, png_image_finish_read(p, NULL, NULL, 0, colormap));
  REFUSED(BEGUN, p->format = PNG_FORMAT_RGB_COLORMAP,
          png_image_finish_read(p, NULL, pixels, 0, NULL));
  REFUSED(png_image_finish_read(p, NULL, pixels, 0, NULL));
  REFUSED(p->width = p->height = 9,
          png_image_write_to_file(p, "bad.png", 0, pixels, 2, NULL));
  assert(!fopen("bad.png", "r"));
  REFUSED(p->width = 9,
          png_image_write_to_file(p, "bad.png", 0, pixels, 0, NULL));
  REFUSED(png_image_write_to_file(p, "no/such.png", 0, pixels, 0, NULL));
}

int main(int argc, char **argv) {
  static const png_uint_32 wanted[] = {PNG_FORMAT_GRAY,
                                       PNG_FORMAT_AG,
                                       PNG_FORMAT_RGB,
                                       PNG_FORMAT_BGR,
                                       PNG_FORMAT_RGBA,
                                       PNG_FORMAT_LINEAR_Y,
                                       PNG_FORMAT_LINEAR_RGB_ALPHA,
                                       PNG_FORMAT_RGB_COLORMAP,
                                       PNG_FORMAT_ABGR_COLORMAP,
                                       PNG_FORMAT_LINEAR_RGB |
                                           PNG_FORMAT_FLAG_COLORMAP};
  for (int i = 1; i < argc; i++) {
    for (size_t f = 0; f < COUNT(wanted); f++)
      convert(load(argv[i]), wanted[f]);
    use_files(argv[i]);
  }
  misuse(argv[1]);
}
