/* SPDX-License-Identifier: MIT */
/*
 * zlib in the compartment "zlib". Include this instead of <zlib.h>. The rest of
 * zlib's functions are defined by the glue. See docs/profiles/zlib.md.
 */
#ifndef LBOX_ZLIB_H
#define LBOX_ZLIB_H

#include <lbox/profile.h>
#include <zlib.h>

#ifdef __LATTICE_BOX__
#ifdef __cplusplus
extern "C" {
#endif

#define LBOX_ZLIB(fault) LBOX_PROFILE_ENTRY("zlib", fault)

LBOX_ZLIB(0) LBOX_RETURNS_STRING const char *zlibVersion(void);
LBOX_ZLIB(0) uLong zlibCompileFlags(void);

LBOX_ZLIB(0) uLong compressBound(uLong source_size);
LBOX_ZLIB(Z_STREAM_ERROR)
int compress(Bytef *dest LBOX_OUT(*dest_size), uLongf *dest_size,
             const Bytef *source LBOX_IN(source_size), uLong source_size);
LBOX_ZLIB(Z_STREAM_ERROR)
int compress2(Bytef *dest LBOX_OUT(*dest_size), uLongf *dest_size,
              const Bytef *source LBOX_IN(source_size), uLong source_size,
              int level);

LBOX_ZLIB(0) uLong adler32_combine(uLong first, uLong second, z_off_t size);
LBOX_ZLIB(0) uLong crc32_combine(uLong first, uLong second, z_off_t size);
LBOX_ZLIB(0) uLong crc32_combine_gen(z_off_t size);
LBOX_ZLIB(0) uLong crc32_combine_op(uLong first, uLong second, uLong op);
LBOX_ZLIB(0) LBOX_RETURNS(256) const z_crc_t *get_crc_table(void);
#ifdef Z_LARGE64
LBOX_ZLIB(0) uLong adler32_combine64(uLong first, uLong second, z_off64_t size);
LBOX_ZLIB(0) uLong crc32_combine64(uLong first, uLong second, z_off64_t size);
LBOX_ZLIB(0) uLong crc32_combine_gen64(z_off64_t size);
#endif

#ifdef __cplusplus
}
#endif
#endif

#endif
