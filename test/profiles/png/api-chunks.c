// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The accessors, settings and utilities give the plain build's results.
//
// RUN: %{same} && same %{libpng}/pngtest.png %{libpng}/contrib/pngsuite/ft*.png
// RUN: FileCheck %s --input-file=boxed.out
// CHECK: text 2 Author=é 0 2 fr Auteur
// CHECK: pCAL heat 0 3 0 K 1.5 2e3
// CHECK: iCCP screen 0 400
// CHECK: error: Invalid palette length
// CHECK: chunk abCd 4

#include "chunks.h"

#define SHOW(name) printf(#name " %g\n", (double)png_get_##name(png, info))

// What a getter leaves alone shows too.
#define SHOW_ALL(name, ...)                                                    \
  do {                                                                         \
    struct {                                                                   \
      double d[9];                                                             \
      int i[9];                                                                \
      unsigned u[3];                                                           \
    } v;                                                                       \
    memset(&v, 7, sizeof v);                                                   \
    unsigned found = png_get_##name(png, info, __VA_ARGS__);                   \
    printf(#name " %x %x\n", found, hash(&v, sizeof v));                       \
  } while (0)
#define EIGHT(a)                                                               \
  a, (a) + 1, (a) + 2, (a) + 3, (a) + 4, (a) + 5, (a) + 6, (a) + 7

static void show_numbers(png_structp png, png_infop info) {
  SHOW(image_width), SHOW(image_height), SHOW(filter_type);
  SHOW(compression_type), SHOW(palette_max);
  SHOW(pixels_per_meter), SHOW(x_pixels_per_meter), SHOW(y_pixels_per_meter);
  SHOW(pixels_per_inch), SHOW(x_pixels_per_inch), SHOW(y_pixels_per_inch);
  SHOW(pixel_aspect_ratio), SHOW(pixel_aspect_ratio_fixed);
  SHOW(x_offset_pixels), SHOW(x_offset_microns), SHOW(x_offset_inches);
  SHOW(y_offset_pixels), SHOW(y_offset_microns), SHOW(y_offset_inches);
  SHOW(x_offset_inches_fixed), SHOW(y_offset_inches_fixed);
  SHOW_ALL(valid, ~0U);
  SHOW_ALL(cHRM, EIGHT(v.d));
  SHOW_ALL(cHRM_fixed, EIGHT(v.i));
  SHOW_ALL(cHRM_XYZ, EIGHT(v.d), NULL);
  SHOW_ALL(cHRM_XYZ_fixed, EIGHT(v.i), v.i + 8);
  SHOW_ALL(gAMA, v.d);
  SHOW_ALL(gAMA_fixed, v.i);
  SHOW_ALL(sRGB, v.i);
  SHOW_ALL(oFFs, v.i, v.i + 1, v.i + 2);
  SHOW_ALL(pHYs, v.u, NULL, v.i);
  SHOW_ALL(pHYs_dpi, v.u, v.u + 1, v.i);
  SHOW_ALL(sCAL, v.i, v.d, v.d + 1);
  if (png)
    TRY(png, SHOW_ALL(sCAL_fixed, v.i, v.i + 1, v.i + 2));
}

static void show_color(const char *name, png_color_16p c) {
  printf("%s %d %d %d %d %d\n", name, c->index, c->red, c->green, c->blue,
         c->gray);
}

static void show_lists(png_structp png, png_infop info) {
  png_textp t = NULL;
  int count = -1;
  assert(png_get_text(png, info, &t, &count) == count);
  for (; count--; t++)
    if (t->key)
      printf("text %d %s=%s %zu %zu %s %s\n", t->compression, t->key, t->text,
             t->text_length, t->itxt_length, t->lang ? t->lang : "-",
             t->lang_key ? t->lang_key : "-");
  png_sPLT_tp p;
  for (count = png_get_sPLT(png, info, &p); count--; p++)
    if (p->name)
      printf("sPLT %s %d %x\n", p->name, p->depth,
             hash(p->entries, p->nentries * sizeof *p->entries));
  png_unknown_chunkp u;
  for (count = png_get_unknown_chunks(png, info, &u); count--; u++)
    if (u->data || !u->size)
      printf("unknown %s %d %x\n", u->name, u->location,
             u->data ? hash(u->data, u->size) : 0);
}

static void show(png_structp png, png_infop info) {
  show_numbers(png, info);
  show_lists(png, info);
  png_colorp palette;
  png_color_16p color;
  png_color_8p bits;
  png_uint_16p counts;
  png_timep time;
  png_bytep data;
  png_uint_32 size;
  int colors = 0, n, type, x0, x1;
  char *a, *b, **params, date[29];
  printf("signature %x\n", hash(png_get_signature(png, info), 8));
  if (png_get_PLTE(png, info, &palette, &colors))
    printf("PLTE %d %x\n", colors, hash(palette, 256 * sizeof *palette));
  if (png_get_hIST(png, info, &counts))
    printf("hIST %x\n", hash(counts, colors * sizeof *counts));
  if (png_get_tRNS(png, info, &data, &n, &color)) {
    printf("tRNS %d %x\n", n, data ? hash(data, 256) : 0);
    show_color("tRNS", color);
  }
  printf("%x %x\n", png_get_tRNS(png, info, &data, NULL, NULL),
         png_get_tRNS(png, info, NULL, NULL, &color));
  if (png_get_bKGD(png, info, &color))
    show_color("bKGD", color);
  if (png_get_sBIT(png, info, &bits))
    printf("sBIT %x\n", hash(bits, sizeof *bits));
  if (png_get_tIME(png, info, &time) &&
      png_convert_to_rfc1123_buffer(date, time))
    puts(date);
  if (png_get_pCAL(png, info, &a, &x0, &x1, &type, &n, &b, &params) && n == 2)
    printf("pCAL %s %d %d %d %s %s %s\n", a, x0, x1, type, b, params[0],
           params[1]);
  if (png_get_sCAL_s(png, info, &n, &a, &b))
    printf("sCAL %d %s %s\n", n, a, b);
  if (png_get_iCCP(png, info, &a, &type, &data, &size))
    printf("iCCP %s %d %u %x\n", a, type, size, hash(data, size));
  if (png_get_eXIf_1(png, info, &size, &data))
    printf("eXIf %x\n", hash(data, size));
}

static void read_and_show(struct bytes file) {
  png_structp png = reader(&file);
  png_infop info = png_create_info_struct(png);
  png_infop end = png_create_info_struct(png);
  file.at = 5;
  assert(!png_sig_cmp(file.data, 0, 5) && png_sig_cmp(file.data + 1, 2, 99));
  png_set_sig_bytes(png, 5);
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, NULL, 0);
  png_read_info(png, info);
  show(png, info);

  // Pointers that were given earlier see what the transforms do.
  png_colorp palette = NULL;
  png_get_PLTE(png, info, &palette, &(int){0});
  png_set_gamma(png, 2.2, 0.7);
  if (file.size & 1)
    png_set_expand(png);
  int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  printf("corrected %x\n", palette ? hash(palette, 6) : 0);
  for (int y = passes * png_get_image_height(png, info); y; y--)
    png_read_row(png, NULL, NULL);
  png_read_end(png, end);
  show(png, info);
  show(png, end);

  png_textp text;
  if (png_get_text(png, info, &text, NULL))
    png_free_data(png, info, PNG_FREE_TEXT, 0);
  show_lists(png, info);
  png_set_invalid(png, info, PNG_INFO_gAMA);
  png_free_data(png, info, PNG_FREE_ALL, -1);
  show(png, info);
  png_destroy_info_struct(png, &end);
  png_destroy_read_struct(&png, &info, &end);
}

#define SET(name, ...)                                                         \
  do {                                                                         \
    png_infop info = png_create_info_struct(png);                              \
    describe(png, info, (struct format){3, 2}, 1, 1, 0);                       \
    TRY(png, png_set_##name(png, info, __VA_ARGS__));                          \
    show(png, info);                                                           \
    png_destroy_info_struct(png, &info);                                       \
  } while (0)

static void set_others(void) {
  png_structp png = writer(&(struct bytes){0});
  png_color palette[256] = {0};
  png_build_grayscale_palette(2, palette);
  png_build_grayscale_palette(3, palette + 4);
  SET(PLTE, palette, 4);
  SET(PLTE, palette, 300);
  SET(PLTE, palette, -1);
  SET(IHDR, 0, 1, 3, 3, 0, 0, 0 * png_get_user_width_max(png));
  SET(gAMA_fixed, 45000);
  SET(gAMA_fixed, -1);
  SET(sRGB, 2);
  SET(sRGB_gAMA_and_cHRM, 1);
  SET(cHRM_fixed, 31000, 33000, 64000, 33000, 30000, 60000, 15000, 6000);
  SET(cHRM_XYZ, .41, .21, .02, .36, .72, .12, .18, .07, .95);
  SET(cHRM_XYZ_fixed, 41000, 21000, 2000, 36000, 72000, 12000, 18000, 7000,
      95000);
  SET(sCAL, 1, 0.5, 8);
  SET(sCAL_fixed, 2, 100, 200000);
  SET(oFFs, 3, 4, PNG_OFFSET_PIXEL);
  SET(pCAL, "bad", 0, 1, 0, -1, "", NULL);
  SET(sPLT, &(png_sPLT_t){NULL, 8, NULL, -1}, 1);
  SET(unknown_chunks, NULL, -1);
  SET(text, &(png_text){.compression = 9, .key = "k"}, 1);
  png_destroy_write_struct(&png, NULL);
}

static int on_chunk(png_structp png, png_unknown_chunkp chunk) {
  printf("chunk %s %zu %d %x\n", chunk->name, chunk->size, chunk->location,
         hash(chunk->data, chunk->size));
  png_chunk_warning(png, "seen");
  png_chunk_benign_error(png, "benign");
  if (!chunk->size)
    png_chunk_error(png, png_get_user_chunk_ptr(png));
  return 1;
}

static void use_settings(struct bytes file) {
  png_structp png = reader(&file);
  png_infop info = png_create_info_struct(png);
  png_set_read_user_chunk_fn(png, "empty", on_chunk);
  png_set_keep_unknown_chunks(png, 1, (png_const_bytep) "sBIT\0tIME", 2);
  png_set_crc_action(png, PNG_CRC_WARN_DISCARD, PNG_CRC_QUIET_USE);
  png_set_check_for_invalid_index(png, 0);
  png_set_chunk_cache_max(png, 50);
  png_set_chunk_malloc_max(png, 5000);
  png_set_user_limits(png, 8, 4);
  printf("%u %zu %u %d %x %d\n", png_get_chunk_cache_max(png),
         png_get_chunk_malloc_max(png), png_get_user_height_max(png),
         png_handle_as_unknown(png, (png_const_bytep) "tIME"),
         png_permit_mng_features(png, 1),
         png_set_option(png, PNG_MAXIMUM_INFLATE_WINDOW, 1));
  TRY(png, png_read_png(png, info, 0, NULL));
  TRY(png, png_set_expand(png));
  TRY(png, png_process_data_skip(png));
  TRY(png, png_get_uint_31(png, (png_const_bytep) "\xff..."));
  png_set_benign_errors(png, 0);
  TRY(png, png_benign_error(png, "no longer benign"));
  TRY(png, png_malloc(png, SIZE_MAX / 2));
  png_free(png, png_malloc_warn(png, SIZE_MAX / 2));
  png_free(png, png_calloc(png, 9));

  png_bytepp rows = png_get_rows(png, info);
  png_data_freer(png, info, PNG_USER_WILL_FREE_DATA, PNG_FREE_ROWS);
  png_set_error_fn(png, &file, NULL, NULL);
  assert(png_get_error_ptr(png) == &file);
  fflush(stdout);
  png_warning(png, "by default");
  TRY(png, png_error(png, "by default"));
  png_destroy_read_struct(&png, &info, NULL);
  for (int y = 0; y < 4; y++) {
    printf("row %x\n", hash(rows[y], 2));
    free(rows[y]);
  }
  free(rows);
}

static void use_utilities(void) {
  png_const_bytep bytes = (png_const_bytep) "\xfe\2\3\4";
  printf("%u %u %d %u\n", png_access_version_number(), (png_get_uint_32)(bytes),
         (png_get_int_32)(bytes), (png_get_uint_16)(bytes));
  printf("%s %s %s %s\n", png_get_copyright(NULL), png_get_header_ver(NULL),
         png_get_header_version(NULL), png_get_libpng_ver(NULL));
  png_time time;
  char date[29] = "untouched";
  png_convert_from_struct_tm(&time, &(struct tm){.tm_mday = 40});
  printf("%d ", png_convert_to_rfc1123_buffer(date, &time));
  puts(date);
  png_convert_from_time_t(&time, 1000000000);
  png_convert_to_rfc1123_buffer(date, &time);
  puts(date);
  assert(!png_create_read_struct("1.2.0", NULL, print_error, print_warning));
  show_numbers(NULL, NULL);
}

int main(int argc, char **argv) {
  struct bytes file = make_with_chunks();
  printf("file %x\n", hash(file.data, file.size));
  read_and_show(file);
  for (int i = 1; i < argc; i++)
    read_and_show(load(argv[i]));
  set_others();
  use_settings(file);
  use_utilities();
}
