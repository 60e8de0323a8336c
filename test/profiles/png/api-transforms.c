// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The root works out the size of a row for itself. Whatever the transforms, the
// same bytes of a row change as in the plain build, and in the same way.
//
// "same all" tries every mixture of those that change the size.
//
// RUN: %{same} && same
// RUN: FileCheck %s --input-file=boxed.out
// CHECK: color 6 depth 16 tRNS 0

#include "common.h"

enum { WIDTH = 5, RESIZING = 14, ALL = 26, SAMPLES = 250 };

static void ask(png_structp png, int which) {
  static void (*const switches[])(png_structp) = {
      png_set_expand,         png_set_expand_gray_1_2_4_to_8,
      png_set_expand_16,      png_set_gray_to_rgb,
      png_set_strip_16,       png_set_strip_alpha,
      png_set_packing,        png_set_packswap,
      [14] = png_set_bgr,     png_set_swap,
      png_set_swap_alpha,     png_set_invert_alpha,
      png_set_invert_mono,    png_set_scale_16,
      png_set_palette_to_rgb, png_set_tRNS_to_alpha};
  png_color_16 gray = {1, 1, 1, 1, 1}, blue = {1, 0, 0, 1, 0};
  png_color palette[] = {{0, 0, 0}, {255, 0, 0}, {9, 200, 9}, {255, 255, 255}};
  switch (which) {
  case 8:
    return png_set_filler(png, 0x1234, PNG_FILLER_BEFORE);
  case 9:
    return png_set_add_alpha(png, 0x5678, PNG_FILLER_AFTER);
  case 10:
    return pick() & 1 ? png_set_rgb_to_gray(png, 1, 0.3, 0.6)
                      : png_set_rgb_to_gray_fixed(png, 1, -1, -1);
  case 11:
    return png_set_background(png, &gray, PNG_BACKGROUND_GAMMA_SCREEN, 0, 1);
  case 12:
    return png_set_background_fixed(png, &blue, PNG_BACKGROUND_GAMMA_SCREEN,
                                    pick() & 1, PNG_FP_1);
  case 13:
    return png_set_quantize(png, palette, 4, 4, NULL, 1);
  case 22:
    return png_set_shift(png, &(png_color_8){1, 1, 1, 1, 1});
  case 23:
    return pick() & 1 ? png_set_gamma(png, 2.2, 0.7)
                      : png_set_gamma_fixed(png, 180000, 45455);
  case 24:
    return png_set_alpha_mode(png, PNG_ALPHA_STANDARD, PNG_GAMMA_LINEAR);
  case 25:
    return png_set_alpha_mode_fixed(png, PNG_ALPHA_PNG, PNG_FP_1);
  default:
    switches[which](png);
  }
}

static void decode(png_structp png, png_infop info, unsigned mask,
                   bool updates) {
  png_read_info(png, info);
  for (int i = 0; i < ALL; i++)
    if (mask >> i & 1)
      ask(png, i);
  if (updates)
    png_read_update_info(png, info);
  printf("%d %d %d %zu ", png_get_color_type(png, info),
         png_get_bit_depth(png, info), png_get_channels(png, info),
         png_get_rowbytes(png, info));
  png_byte row[WIDTH * 8 + 8];
  memset(row, 0xa5, sizeof row);
  png_read_row(png, row, NULL);
  printf("%x %d\n", hash(row, sizeof row), png_get_rgb_to_gray_status(png));
}

static void try(struct bytes *file, unsigned mask, bool updates) {
  printf("%x %d: ", mask, updates);
  png_structp png = reader(file);
  png_infop info = png_create_info_struct(png);
  TRY(png, decode(png, info, mask, updates));
  png_destroy_read_struct(&png, &info, NULL);
}

// Tables for gamma and quantizing take long to make, so those are rare.
static unsigned sample(int number) {
  unsigned slow = 1 << 13 | 1 << 23 | 1 << 24, mask = pick();
  mask &= pick();
  return mask & ((1 << ALL) - 1) & (number % 16 ? ~slow : ~0U);
}

int main(int argc, char **argv) {
  bool tries_all = argc > 1 && !strcmp(argv[1], "all");
  for (size_t f = 0; f < COUNT(formats); f++)
    for (int tRNS = 0; tRNS <= !(formats[f].color & 4); tRNS++) {
      printf("color %d depth %d tRNS %d\n", formats[f].color, formats[f].depth,
             tRNS);
      struct bytes file = make(formats[f], WIDTH, 1, 0, tRNS);
      for (int i = 0; i < (tries_all ? 2 << RESIZING : SAMPLES); i++)
        try(&file, tries_all ? (unsigned)i / 2 : sample(i / 2), i & 1);
      free(file.data);
    }
}
