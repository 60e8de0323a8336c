/* SPDX-License-Identifier: MIT */
/*
 * The functions whose arguments cross by contracts alone. This table is read
 * three times: for the entries' declarations, their bodies, and the root's
 * functions of the real names.
 *
 *   VOID, VALUE  are forwarded. The first column is what libpng may do
 * meanwhile TRANSFORM    also changes the size of a row, as its last column
 * says CHUNK        fills its arguments only if the chunk is there PURE_* take
 * no png_struct ENTRY_*      have a root function that is written out
 *
 * P and I are the library's own png_struct and png_info.
 */
// clang-format off

#define SWITCH(may, name) VOID(may, name, (PNG), (P))
#define SETTING(may, name, type) VOID(may, name, (PNG, type value), (P, value))
#define STATE(type, name) VALUE(QUIET, type, name, (CPNG), (P))
#define FACT(may, type, name) VALUE(may, type, name, (CPNG, CINFO), (P, I))
#define TWO(type, c) type c##x, type c##y
#define THREE(type, c) type c##x, type c##y, type c##z
/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define TWO_FOUND(type, c) type *c##x FOUND, type *c##y FOUND
/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define THREE_FOUND(type, c) TWO_FOUND(type, c), type *c##z FOUND
#define XY(each, type) each(type, w), each(type, r), each(type, g), each(type, b)
#define XYZ(each, type) each(type, r), each(type, g), each(type, b)

/* Settings. */
SETTING(FAILS, set_compression_buffer_size, size_t)
SETTING(QUIET, set_compression_level, int)
SETTING(QUIET, set_compression_mem_level, int)
SETTING(QUIET, set_compression_strategy, int)
SETTING(WARNS, set_compression_window_bits, int)
SETTING(WARNS, set_compression_method, int)
SETTING(QUIET, set_text_compression_level, int)
SETTING(QUIET, set_text_compression_mem_level, int)
SETTING(QUIET, set_text_compression_strategy, int)
SETTING(WARNS, set_text_compression_window_bits, int)
SETTING(WARNS, set_text_compression_method, int)
SETTING(QUIET, set_benign_errors, int)
SETTING(QUIET, set_check_for_invalid_index, int)
SETTING(QUIET, set_chunk_cache_max, png_uint_32)
SETTING(QUIET, set_chunk_malloc_max, png_alloc_size_t)
VOID(WARNS, set_crc_action, (PNG, int critical, int other), (P, critical, other))
VOID(FAILS, set_filter, (PNG, int method, int filters), (P, method, filters))
VALUE(QUIET, int, set_option, (PNG, int option, int on), (P, option, on))
VALUE(QUIET, png_uint_32, permit_mng_features, (PNG, png_uint_32 features), (P, features))
VALUE(QUIET, int, handle_as_unknown, (CPNG, png_const_bytep name IN(4)), (P, name))
STATE(size_t, get_compression_buffer_size)
STATE(png_uint_32, get_chunk_cache_max)
STATE(png_alloc_size_t, get_chunk_malloc_max)
STATE(png_uint_32, get_user_width_max)
STATE(png_uint_32, get_user_height_max)
STATE(png_uint_32, get_io_state)
STATE(png_uint_32, get_io_chunk_type)
STATE(png_byte, get_rgb_to_gray_status)
FACT(QUIET, int, get_palette_max)
ENTRY_VOID(set_sig_bytes, (PNG, int count), (P, count))
ENTRY_VOID(set_user_limits, (PNG, png_uint_32 width, png_uint_32 height), (P, width, height))
ENTRY_VOID(set_flush, (PNG, int rows), (P, rows))

/* Transforms. */
SWITCH(QUIET, set_bgr)
SWITCH(QUIET, set_swap)
SWITCH(QUIET, set_swap_alpha)
SWITCH(QUIET, set_invert_alpha)
SWITCH(QUIET, set_invert_mono)
VOID(QUIET, set_shift, (PNG, png_const_color_8p bits IN(1)), (P, bits))
VOID(FAILS, set_gamma, (PNG, double screen, double file), (P, screen, file))
VOID(FAILS, set_gamma_fixed, (PNG, png_fixed_point screen, png_fixed_point file), (P, screen, file))
TRANSFORM(FAILS, set_alpha_mode, (PNG, int mode, double gamma), (P, mode, gamma),
          mode ? GRAY_BACKGROUND : 0)
TRANSFORM(FAILS, set_alpha_mode_fixed, (PNG, int mode, png_fixed_point gamma), (P, mode, gamma),
          mode ? GRAY_BACKGROUND : 0)
TRANSFORM(FAILS_IF_LATE, set_expand, (PNG), (P), EXPAND | EXPAND_TRNS)
TRANSFORM(FAILS_IF_LATE, set_palette_to_rgb, (PNG), (P), EXPAND | EXPAND_TRNS)
TRANSFORM(FAILS_IF_LATE, set_tRNS_to_alpha, (PNG), (P), EXPAND | EXPAND_TRNS)
TRANSFORM(FAILS_IF_LATE, set_expand_gray_1_2_4_to_8, (PNG), (P), EXPAND)
TRANSFORM(FAILS_IF_LATE, set_expand_16, (PNG), (P), EXPAND | EXPAND_TRNS | TO_16)
TRANSFORM(FAILS_IF_LATE, set_gray_to_rgb, (PNG), (P), EXPAND | TO_RGB)
TRANSFORM(FAILS_IF_LATE, set_scale_16, (PNG), (P), TO_8)
TRANSFORM(FAILS_IF_LATE, set_strip_16, (PNG), (P), TO_8)
TRANSFORM(FAILS_IF_LATE, set_strip_alpha, (PNG), (P), STRIP_ALPHA)
TRANSFORM(QUIET, set_packing, (PNG), (P), PACK)
TRANSFORM(QUIET, set_packswap, (PNG), (P), png->header.depth < 8 ? PACK_SWAP : 0)
TRANSFORM(FAILS_ON_WRITE, set_filler, (PNG, png_uint_32 filler, int where), (P, filler, where), FILLER)
TRANSFORM(FAILS_ON_WRITE, set_add_alpha, (PNG, png_uint_32 filler, int where), (P, filler, where),
          FILLER | ADD_ALPHA)
TRANSFORM(FAILS, set_rgb_to_gray, (PNG, int action, double red, double green),
          (P, action, red, green), png->header.width ? TO_GRAY : 0)
TRANSFORM(FAILS, set_rgb_to_gray_fixed, (PNG, int action, png_fixed_point red, png_fixed_point green),
          (P, action, red, green), png->header.width ? TO_GRAY : 0)
TRANSFORM(FAILS, set_background,
          (PNG, png_const_color_16p color IN(1), int code, int expand, double gamma),
          (P, color, code, expand, gamma), background_effect(color, code, expand))
TRANSFORM(FAILS, set_background_fixed,
          (PNG, png_const_color_16p color IN(1), int code, int expand, png_fixed_point gamma),
          (P, color, code, expand, gamma), background_effect(color, code, expand))
ENTRY_VALUE(int, set_interlace_handling, (PNG), (P))

/* Chunks of numbers. */
FACT(QUIET, png_uint_32, get_pixels_per_meter)
FACT(QUIET, png_uint_32, get_x_pixels_per_meter)
FACT(QUIET, png_uint_32, get_y_pixels_per_meter)
FACT(QUIET, png_uint_32, get_pixels_per_inch)
FACT(QUIET, png_uint_32, get_x_pixels_per_inch)
FACT(QUIET, png_uint_32, get_y_pixels_per_inch)
FACT(QUIET, float, get_pixel_aspect_ratio)
FACT(QUIET, png_fixed_point, get_pixel_aspect_ratio_fixed)
FACT(QUIET, png_int_32, get_x_offset_pixels)
FACT(QUIET, png_int_32, get_y_offset_pixels)
FACT(QUIET, png_int_32, get_x_offset_microns)
FACT(QUIET, png_int_32, get_y_offset_microns)
FACT(QUIET, float, get_x_offset_inches)
FACT(QUIET, float, get_y_offset_inches)
FACT(WARNS, png_fixed_point, get_x_offset_inches_fixed)
FACT(WARNS, png_fixed_point, get_y_offset_inches_fixed)
CHUNK(QUIET, cHRM, get_cHRM, (CPNG, CINFO, XY(TWO_FOUND, double)), (P, I, XY(TWO,)))
CHUNK(QUIET, cHRM, get_cHRM_fixed, (CPNG, CINFO, XY(TWO_FOUND, png_fixed_point)), (P, I, XY(TWO,)))
CHUNK(QUIET, cHRM, get_cHRM_XYZ, (CPNG, CINFO, XYZ(THREE_FOUND, double)), (P, I, XYZ(THREE,)))
CHUNK(QUIET, cHRM, get_cHRM_XYZ_fixed, (CPNG, CINFO, XYZ(THREE_FOUND, png_fixed_point)),
      (P, I, XYZ(THREE,)))
CHUNK(QUIET, gAMA, get_gAMA, (CPNG, CINFO, double *gamma FOUND), (P, I, gamma))
CHUNK(QUIET, gAMA, get_gAMA_fixed, (CPNG, CINFO, png_fixed_point *gamma FOUND), (P, I, gamma))
CHUNK(QUIET, sRGB, get_sRGB, (CPNG, CINFO, int *intent FOUND), (P, I, intent))
CHUNK(QUIET, oFFs, get_oFFs, (CPNG, CINFO, TWO_FOUND(png_int_32,), int *unit FOUND), (P, I, x, y, unit))
CHUNK(QUIET, pHYs, get_pHYs, (CPNG, CINFO, TWO_FOUND(png_uint_32,), int *unit FOUND), (P, I, x, y, unit))
CHUNK(QUIET, pHYs, get_pHYs_dpi, (CPNG, CINFO, TWO_FOUND(png_uint_32,), int *unit FOUND),
      (P, I, x, y, unit))
CHUNK(QUIET, sCAL, get_sCAL, (CPNG, CINFO, int *unit FOUND, TWO_FOUND(double,)), (P, I, unit, x, y))
CHUNK(FAILS, sCAL, get_sCAL_fixed, (CPNG, CINFO, int *unit FOUND, TWO_FOUND(png_fixed_point,)),
      (P, I, unit, x, y))
VOID(FAILS, set_cHRM, (CPNG, INFO, XY(TWO, double)), (P, I, XY(TWO,)))
VOID(FAILS, set_cHRM_fixed, (CPNG, INFO, XY(TWO, png_fixed_point)), (P, I, XY(TWO,)))
VOID(FAILS, set_cHRM_XYZ, (CPNG, INFO, XYZ(THREE, double)), (P, I, XYZ(THREE,)))
VOID(FAILS, set_cHRM_XYZ_fixed, (CPNG, INFO, XYZ(THREE, png_fixed_point)), (P, I, XYZ(THREE,)))
VOID(FAILS, set_gAMA, (CPNG, INFO, double gamma), (P, I, gamma))
VOID(FAILS, set_gAMA_fixed, (CPNG, INFO, png_fixed_point gamma), (P, I, gamma))
VOID(FAILS, set_sRGB, (CPNG, INFO, int intent), (P, I, intent))
VOID(FAILS, set_sRGB_gAMA_and_cHRM, (CPNG, INFO, int intent), (P, I, intent))
VOID(QUIET, set_oFFs, (CPNG, INFO, TWO(png_int_32,), int unit), (P, I, x, y, unit))
VOID(QUIET, set_pHYs, (CPNG, INFO, TWO(png_uint_32,), int unit), (P, I, x, y, unit))
VOID(FAILS, set_sCAL, (CPNG, INFO, int unit, TWO(double,)), (P, I, unit, x, y))
VOID(FAILS, set_sCAL_fixed, (CPNG, INFO, int unit, TWO(png_fixed_point,)), (P, I, unit, x, y))

/* Other chunks. A getter's entry gives an address in the library. */
VOID(QUIET, set_bKGD, (CPNG, INFO, png_const_color_16p color IN(1)), (P, I, color))
VOID(QUIET, set_sBIT, (CPNG, INFO, png_const_color_8p bits IN(1)), (P, I, bits))
VOID(WARNS, set_tIME, (CPNG, INFO, png_const_timep time IN(1)), (P, I, time))
VOID(FAILS, set_sCAL_s, (CPNG, INFO, int unit, png_const_charp x STRING, png_const_charp y STRING),
     (P, I, unit, x, y))
VOID(FAILS, set_iCCP,
     (CPNG, INFO, png_const_charp name STRING, int method, png_const_bytep data IN(size), png_uint_32 size),
     (P, I, name, method, data, size))
VOID(WARNS, set_eXIf_1, (CPNG, INFO, png_uint_32 size, png_bytep data IN(size)), (P, I, size, data))
VOID(FAILS, set_unknown_chunk_location, (CPNG, INFO, int chunk, int place), (P, I, chunk, place))
ENTRY_VOID(set_IHDR,
           (CPNG, INFO, TWO(png_uint_32,), int depth, int color, int interlace, int compression, int filter),
           (P, I, x, y, depth, color, interlace, compression, filter))
ENTRY_VOID(set_hIST, (CPNG, INFO, png_const_uint_16p counts IN(256)), (P, I, counts))
ENTRY_VOID(set_sPLT,
           (CPNG, INFO, png_const_sPLT_tp list IN(count) LBOX_MEMBER_STRING(name)
                            LBOX_MEMBER_IN(entries, nentries), int count), (P, I, list, count))
ENTRY_VOID(set_unknown_chunks,
           (CPNG, INFO, png_const_unknown_chunkp list IN(count) LBOX_MEMBER_IN(data, size), int count),
           (P, I, list, count))
ENTRY_VOID(set_invalid, (CPNG, INFO, int mask), (P, I, mask))
ENTRY_VOID(free_data, (CPNG, INFO, png_uint_32 mask, int which), (P, I, mask, which))
ENTRY_VALUE(png_uint_32, get_valid, (CPNG, CINFO, png_uint_32 mask), (P, I, mask))
ENTRY_VALUE(png_const_bytep, get_signature, (CPNG, CINFO), (P, I))
ENTRY_VALUE(png_uint_32, get_bKGD, (CPNG, INFO, png_color_16p *color OUT(1)), (P, I, color))
ENTRY_VALUE(png_uint_32, get_sBIT, (CPNG, INFO, png_color_8p *bits OUT(1)), (P, I, bits))
ENTRY_VALUE(png_uint_32, get_tIME, (CPNG, INFO, png_timep *time OUT(1)), (P, I, time))
ENTRY_VALUE(png_uint_32, get_hIST, (CPNG, INFO, png_uint_16p *counts OUT(1)), (P, I, counts))
ENTRY_VALUE(png_uint_32, get_PLTE, (CPNG, INFO, png_colorp *colors OUT(1), int *count OUT(1)),
            (P, I, colors, count))
ENTRY_VALUE(png_uint_32, get_tRNS,
            (CPNG, INFO, png_bytep *alpha OUT(1), int *count OUT(1), png_color_16p *color OUT(1)),
            (P, I, alpha, count, color))
ENTRY_VALUE(png_uint_32, get_iCCP,
            (CPNG, INFO, png_charpp name OUT(1), png_bytepp data OUT(1), png_uint_32 *size OUT(1)),
            (P, I, name, NULL, data, size))
ENTRY_VALUE(png_uint_32, get_eXIf_1, (CPNG, CINFO, png_uint_32 *size OUT(1), uintptr_t *data OUT(1)),
            (P, I, size, (png_bytepp)data))
ENTRY_VALUE(png_uint_32, get_sCAL_s, (CPNG, CINFO, int *unit OUT(1), png_charpp x OUT(1), png_charpp y OUT(1)),
            (P, I, unit, x, y))
ENTRY_VALUE(png_uint_32, get_pCAL,
            (CPNG, INFO, png_charpp strings OUT(2), int *numbers OUT(4), png_charpp *params OUT(1)),
            (P, I, strings, numbers, numbers + 1, numbers + 2, numbers + 3, strings + 1, params))
ENTRY_VALUE(int, get_text, (CPNG, INFO, void **list OUT(1)), (P, I, (png_textpp)list, NULL))
ENTRY_VALUE(int, get_sPLT, (CPNG, INFO, void **list OUT(1)), (P, I, (png_sPLT_tpp)list))
ENTRY_VALUE(int, get_unknown_chunks, (CPNG, INFO, void **list OUT(1)), (P, I, (png_unknown_chunkpp)list))

/* Reading and writing. */
VOID(READS, read_end, (PNG, INFO), (P, I))
VOID(WRITES, write_end, (PNG, INFO), (P, I))
SWITCH(WRITES, write_sig)
SWITCH(WRITES | MAY_FLUSH, write_flush)
SWITCH(WRITES, write_chunk_end)
VOID(WRITES, write_chunk_start, (PNG, png_const_bytep name IN(4), png_uint_32 size), (P, name, size))
VOID(WRITES, write_chunk_data, (PNG, png_const_bytep data IN(size), size_t size), (P, data, size))
ENTRY_VOID(write_chunk, (PNG, png_const_bytep name IN(4), png_const_bytep data IN(size), size_t size),
           (P, name, data, size))
ENTRY_VALUE(void *, create_info_struct, (CPNG), (P))
ENTRY_VOID(read_info, (PNG, INFO), (P, I))
ENTRY_VOID(read_update_info, (PNG, INFO), (P, I))
ENTRY_VOID(start_read_image, (PNG), (P))
ENTRY_VOID(write_info, (PNG, CINFO), (P, I))
ENTRY_VOID(write_info_before_PLTE, (PNG, CINFO), (P, I))
ENTRY_VOID(process_data, (PNG, INFO, png_bytep data IN(size), size_t size), (P, I, data, size))
ENTRY_VALUE(size_t, process_data_pause, (PNG, int save), (P, save))
ENTRY_VALUE(png_uint_32, process_data_skip, (PNG), (P))
ENTRY_VALUE(png_uint_32, get_current_row_number, (CPNG), (P))
ENTRY_VALUE(png_byte, get_current_pass_number, (CPNG), (P))

/* Messages that depend on the library's state. */
VOID(WARNS, chunk_warning, (CPNG, png_const_charp message STRING), (P, message))
VOID(FAILS, benign_error, (CPNG, png_const_charp message STRING), (P, message))
VOID(FAILS, chunk_benign_error, (CPNG, png_const_charp message STRING), (P, message))
ENTRY_VOID(chunk_error, (CPNG, png_const_charp message STRING), (P, message))

/* Utilities. */
VALUE(FAILS, png_uint_32, get_uint_31, (CPNG, png_const_bytep bytes IN(4)), (P, bytes))
VALUE(QUIET, VERSION, get_copyright, (CPNG), (P))
VALUE(QUIET, VERSION, get_header_ver, (CPNG), (P))
VALUE(QUIET, VERSION, get_header_version, (CPNG), (P))
VALUE(QUIET, VERSION, get_libpng_ver, (CPNG), (P))
PURE_VALUE(png_uint_32, access_version_number, (void), ())
PURE_VALUE(png_uint_32, get_uint_32, (png_const_bytep bytes IN(4)), (bytes))
PURE_VALUE(png_int_32, get_int_32, (png_const_bytep bytes IN(4)), (bytes))
PURE_VALUE(png_uint_16, get_uint_16, (png_const_bytep bytes IN(2)), (bytes))
PURE_VOID(save_uint_32, (png_bytep bytes OUT(4), png_uint_32 value), (bytes, value))
PURE_VOID(save_int_32, (png_bytep bytes OUT(4), png_int_32 value), (bytes, value))
PURE_VOID(save_uint_16, (png_bytep bytes OUT(2), unsigned value), (bytes, value))
PURE_VOID(convert_from_time_t, (png_timep to OUT(1), time_t from), (to, from))
PURE_VOID(convert_from_struct_tm, (png_timep to OUT(1), const struct tm *from IN(1)), (to, from))
ENTRY_VALUE(int, convert_to_rfc1123_buffer, (char *text OUT(29), png_const_timep time IN(1)), (text, time))

/* The root works out how much of these crosses. */
ENTRY_VOID(build_grayscale_palette, (int depth, png_colorp colors OUT(count), int count UNUSED), (depth, colors))
ENTRY_VOID(write_row, (PNG, png_const_bytep row IN(size), size_t size UNUSED), (P, row))
ENTRY_VOID(set_PLTE, (PNG, INFO, png_const_colorp colors IN(size), int count, int size UNUSED),
           (P, I, colors, count))
ENTRY_VOID(set_tRNS,
           (PNG, INFO, png_const_bytep alpha IN(size), int count, png_const_color_16p color IN(1), int size UNUSED),
           (P, I, alpha, count, color))
ENTRY_VOID(set_pCAL,
           (CPNG, INFO, png_const_charp purpose STRING, TWO(png_int_32,), int type, int count,
            png_const_charp units STRING, png_charpp params LBOX_STRING_ARRAY(size), int size UNUSED),
           (P, I, purpose, x, y, type, count, units, params))
ENTRY_VOID(set_keep_unknown_chunks, (PNG, int keep, png_const_bytep names IN(size), int count, size_t size UNUSED),
           (P, keep, names, count))
ENTRY_VOID(set_quantize,
           (PNG, png_colorp colors LBOX_INOUT(count), int count, int most, png_const_uint_16p counts IN(count), int full),
           (P, colors, count, most, counts, full))

// clang-format on
