// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// usage: pngflip FOLDER FILE...
//
// Writes each PNG file into FOLDER, upside down, as 8-bit RGBA with its text.

#include <limits.h>
#include <png.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

struct picture {
  png_structp reader;
  png_infop info;
  png_uint_32 width, height;
  png_bytep pixels;
  png_bytepp rows;
};

static void on_error(png_structp png, png_const_charp message) {
  fprintf(stderr, "%s: %s\n", (char *)png_get_error_ptr(png), message);
  png_longjmp(png, 1);
}

static bool load(struct picture *p, FILE *file) {
  png_structp png = p->reader;
  if (setjmp(png_jmpbuf(png)))
    return false;
  png_init_io(png, file);
  png_read_info(png, p->info);
  p->width = png_get_image_width(png, p->info);
  p->height = png_get_image_height(png, p->info);

  png_set_expand(png);
  png_set_scale_16(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
  png_set_interlace_handling(png);
  png_read_update_info(png, p->info);

  size_t row_size = (size_t)p->width * 4;
  p->pixels = png_malloc(png, p->height * row_size);
  p->rows = png_malloc(png, p->height * sizeof *p->rows);
  for (png_uint_32 y = 0; y < p->height; y++)
    p->rows[y] = p->pixels + y * row_size;
  png_read_image(png, p->rows);
  png_read_end(png, p->info);
  return true;
}

static bool encode(png_structp png, png_infop info, const struct picture *p,
                   FILE *file) {
  if (setjmp(png_jmpbuf(png)))
    return false;
  png_init_io(png, file);
  png_set_IHDR(png, info, p->width, p->height, 8, PNG_COLOR_TYPE_RGBA,
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE,
               PNG_FILTER_TYPE_BASE);
  png_textp text = NULL;
  int count = png_get_text(p->reader, p->info, &text, NULL);
  png_set_text(png, info, text, count);
  png_write_info(png, info);
  for (png_uint_32 y = p->height; y--;)
    png_write_row(png, p->rows[y]);
  png_write_end(png, NULL);
  return true;
}

static bool complain(const char *name) {
  perror(name);
  return false;
}

// A file that is already there is left alone.
static bool save(const struct picture *p, char *name) {
  FILE *file = fopen(name, "wbx");
  if (!file)
    return complain(name);
  png_structp png =
      png_create_write_struct(PNG_LIBPNG_VER_STRING, name, on_error, NULL);
  png_infop info = png_create_info_struct(png);
  bool ok = info ? encode(png, info, p, file) : complain(name);
  png_destroy_write_struct(&png, &info);
  if (fclose(file) && ok)
    ok = complain(name);
  if (!ok)
    remove(name);
  return ok;
}

static bool flip(const char *folder, char *name) {
  char target[2 * PATH_MAX], *slash = strrchr(name, '/');
  snprintf(target, sizeof target, "%s/%s", folder, slash ? slash + 1 : name);
  FILE *file = fopen(name, "rb");
  if (!file)
    return complain(name);
  struct picture p = {0};
  p.reader =
      png_create_read_struct(PNG_LIBPNG_VER_STRING, name, on_error, NULL);
  p.info = png_create_info_struct(p.reader);
  bool ok = p.info ? load(&p, file) && save(&p, target) : complain(name);
  if (ok)
    printf("%s: %u x %u\n", target, p.width, p.height);
  png_free(p.reader, p.rows);
  png_free(p.reader, p.pixels);
  png_destroy_read_struct(&p.reader, &p.info, NULL);
  fclose(file);
  return ok;
}

int main(int argc, char **argv) {
  if (argc < 3) {
    fputs("usage: pngflip FOLDER FILE...\n", stderr);
    return 2;
  }
  bool ok = true;
  for (int i = 2; i < argc; i++)
    ok &= flip(argv[1], argv[i]);
  return !ok;
}
