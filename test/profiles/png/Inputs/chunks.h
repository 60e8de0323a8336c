// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// A small file with a chunk of every kind.
#ifndef CHUNKS_H
#define CHUNKS_H

#include "common.h"

HELPER void set_profile(png_structp png, png_infop info) {
  enum { SIZE = 400 };
  png_bytep profile = noise(SIZE);
  memset(profile, 0, 132);
  png_save_uint_32(profile, SIZE);
  png_save_int_32(profile + 68, 0xf6d6);
  png_save_uint_16(profile + 72, 1);
  png_save_uint_32(profile + 76, 0xd32d);
  memcpy(profile + 12, "mntrRGB XYZ ", 13);
  memcpy(profile + 36, "acsp", 5);
  png_set_iCCP(png, info, "screen", 0, profile, SIZE);
  free(profile);
}

HELPER void set_chunks(png_structp png, png_infop info) {
  // libpng must not be shown the language of an entry that has none.
  char *unset = (char *)8;
  png_text texts[] = {
      {-1, "Title", "plain", 0, 0, unset, unset},
      {0, "Comment", "packed packed packed", 0, 0, unset, unset},
      {2, "Author", "\xc3\xa9", 0, 0, "fr", "Auteur"},
      {-1, NULL, unset, 0, 0, unset, unset},
      {1, "Empty", NULL, 0, 0, NULL, NULL}};
  png_set_text(png, info, texts, COUNT(texts));
  png_sPLT_entry entries[] = {{1, 2, 3, 4, 5}, {6, 7, 8, 9, 10}};
  png_sPLT_t palettes[] = {{"one", 8, entries, 1}, {"two", 16, entries, 2}};
  png_set_sPLT(png, info, palettes, 2);
  png_unknown_chunk chunks[] = {{"abCd", (png_bytep) "data", 4, PNG_HAVE_IHDR},
                                {"noNe", NULL, 0, PNG_HAVE_IHDR}};
  png_set_unknown_chunks(png, info, chunks, 2);
  png_set_unknown_chunk_location(png, info, 1, PNG_AFTER_IDAT);
  png_set_tRNS(png, info, (png_const_bytep) "\1\2\3", 3, NULL);
  png_set_hIST(png, info, (png_uint_16[]){4, 3, 2, 1});
  png_set_bKGD(png, info, &(png_color_16){.index = 2});
  png_set_sBIT(png, info, &(png_color_8){5, 6, 7, 0, 0});
  png_set_tIME(png, info, &(png_time){2001, 2, 3, 4, 5, 6});
  png_set_pHYs(png, info, 3000, 3000, PNG_RESOLUTION_METER);
  png_set_oFFs(png, info, -5000, 70000, PNG_OFFSET_MICROMETER);
  png_set_pCAL(png, info, "heat", 0, 3, 0, 2, "K", (char *[]){"1.5", "2e3"});
  png_set_sCAL_s(png, info, 1, "0.25", "4");
  png_set_eXIf_1(png, info, 6, (png_bytep) "MM\0*\0\0");
  png_set_gAMA(png, info, 0.7);
  png_set_cHRM(png, info, .31, .33, .64, .33, .3, .6, .15, .06);
  set_profile(png, info);
}

HELPER struct bytes make_with_chunks(void) {
  struct bytes file = {0};
  png_structp png = writer(&file);
  png_infop info = png_create_info_struct(png);
  png_set_text_compression_level(png, 4);
  png_set_text_compression_mem_level(png, 3);
  png_set_text_compression_strategy(png, 1);
  png_set_text_compression_window_bits(png, 10);
  png_set_text_compression_method(png, 8);
  describe(png, info, (struct format){3, 2}, 8, 4, 0);
  set_chunks(png, info);
  png_write_info(png, info);
  write_noise(png, info);
  // The chunks after the pixels, without a second eXIf.
  png_set_invalid(png, info, PNG_INFO_eXIf);
  png_write_end(png, info);
  png_destroy_write_struct(&png, &info);
  return file;
}

#endif
