// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The side header: what the program may call in zlib, and what each call
// copies. Include it instead of <zlib.h>. zlib itself never sees it.
#ifndef ZLIB_LBOX_H
#define ZLIB_LBOX_H

#include <lbox.h>
#include <zlib.h>

LBOX_ENTRY("zlib") uLong compressBound(uLong source_size);

LBOX_ENTRY("zlib")
int compress2(Bytef *dest LBOX_OUT(*dest_size), uLongf *dest_size LBOX_INOUT(1),
              const Bytef *source LBOX_IN(source_size), uLong source_size,
              int level);

LBOX_ENTRY("zlib")
int uncompress(Bytef *dest LBOX_OUT(*dest_size),
               uLongf *dest_size LBOX_INOUT(1),
               const Bytef *source LBOX_IN(source_size), uLong source_size);

#endif
