/* SPDX-License-Identifier: MIT */
/*
 * Puts decoded pixels into the application's rows. Passes are combined here,
 * since libpng would have to be shown what the rows held before.
 */
#include "records.h"
#include <string.h>

/* The bits that count pixels take in a byte, from the pixel at first. */
static png_byte mask_of(png_const_structp png, unsigned first, unsigned count) {
  unsigned bits = png->pixel_bits, ones = (1U << count * bits) - 1;
  return ones << (png->transforms & PACK_SWAP ? first * bits
                                              : 8 - (first + count) * bits);
}

static void merge_bits(png_const_structp png, png_bytep to,
                       png_const_bytep from, unsigned start, unsigned count,
                       unsigned step) {
  /* The pattern repeats after eight pixels, so after four bytes. */
  png_byte masks[4] = {0};
  unsigned per_byte = 8 / png->pixel_bits;
  for (unsigned x = 0; x < sizeof masks * per_byte; x++)
    if ((x & (step - 1)) - start < count)
      masks[x / per_byte] |= mask_of(png, x % per_byte, 1);
  for (size_t i = 0, size = png->row_size; i < size; i++)
    to[i] ^= (to[i] ^ from[i]) & masks[i % sizeof masks];
}

static inline __attribute__((always_inline)) void
merge_runs(png_bytep to, png_const_bytep from, size_t size, size_t at,
           size_t run, size_t step) {
  for (; at + run <= size; at += step)
    memcpy(to + at, from + at, run);
  if (at < size)
    memcpy(to + at, from + at, size - at);
}

static void merge_bytes(png_bytep to, png_const_bytep from, size_t size,
                        size_t at, size_t run, size_t step) {
  /* The usual pixels are copied without a call. */
  switch (run) {
  case 1:
    return merge_runs(to, from, size, at, 1, step);
  case 3:
    return merge_runs(to, from, size, at, 3, step);
  case 4:
    return merge_runs(to, from, size, at, 4, step);
  default:
    return merge_runs(to, from, size, at, run, step);
  }
}

/* Takes from the latest row. The last pass stands for no interlacing too. */
void lbox_png_combine(png_const_structp png, png_bytep to, int pass,
                      bool as_blocks) {
  png_const_bytep from = png->row;
  unsigned start = PNG_PASS_START_COL(pass), step = PNG_PASS_COL_OFFSET(pass);
  unsigned count = as_blocks ? step - start : 1, bits = png->pixel_bits;
  png_bytep last = to + png->row_size - 1;
  png_byte before = *last;

  if (count == step)
    memcpy(to, from, png->row_size);
  else if (bits < 8)
    merge_bits(png, to, from, start, count, step);
  else
    merge_bytes(to, from, png->row_size, start * (bits / 8), count * (bits / 8),
                step * (bits / 8));

  /* The bits past the last pixel are the application's. */
  unsigned used = png->header.width * bits % 8;
  if (used) {
    png_byte kept = png->transforms & PACK_SWAP ? 0xff << used : 0xff >> used;
    *last ^= (*last ^ before) & kept;
  }
}
