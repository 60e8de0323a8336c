/* SPDX-License-Identifier: MIT */
/* Checksums and expansion of a whole buffer, which crosses a piece at a time.
 */
#include "stream.h"
#ifdef __LATTICE_BOX__
#include <limits.h>

const char *zError(int code) {
  const char *message = lbox_zlib_error(code);
  return message ? message : "";
}

static uLong checksum(bool crc, uLong sum, const Bytef *data, z_size_t size) {
  const uInt piece = 32768;
  for (; data && size > piece; data += piece, size -= piece)
    sum = lbox_zlib_checksum(crc, sum, data, piece);
  return lbox_zlib_checksum(crc, sum, data, data ? size : 0) & 0xffffffff;
}

uLong crc32(uLong sum, const Bytef *data, uInt size) {
  return checksum(true, sum, data, size);
}

uLong crc32_z(uLong sum, const Bytef *data, z_size_t size) {
  return checksum(true, sum, data, size);
}

uLong adler32(uLong sum, const Bytef *data, uInt size) {
  return checksum(false, sum, data, size);
}

uLong adler32_z(uLong sum, const Bytef *data, z_size_t size) {
  return checksum(false, sum, data, size);
}

/* The record is on the stack, as the first malloc of a size maps pages. */
static voidpf lend(voidpf record, uInt count, uInt size) {
  (void)count, (void)size;
  return record;
}

static void take_back(voidpf record, voidpf memory) {
  (void)record, (void)memory;
}

/*
 * Callers guess generously at both sizes, so a contract would copy or clear
 * far more than the stream needs.
 */
int uncompress2(Bytef *dest, uLongf *dest_size, const Bytef *source,
                uLong *source_size) {
  /* With no room, one byte tells an empty stream from a longer one. */
  Bytef spare;
  bool roomless = !*dest_size;
  uLong room = roomless ? 1 : *dest_size, size = *source_size;
  struct stream record;
  z_stream z = {.zalloc = lend,
                .zfree = take_back,
                .opaque = &record,
                .next_in = (Bytef *)source,
                .next_out = roomless ? &spare : dest};
  *dest_size = 0;
  int result = inflateInit(&z);
  if (result != Z_OK)
    return result;
  uLong used = 0, made = 0;
  while (result == Z_OK) {
    uInt offered = z.avail_in = MIN(size - used, UINT_MAX);
    uInt free = z.avail_out = MIN(room - made, UINT_MAX);
    result = inflate(&z, Z_NO_FLUSH);
    used += offered - z.avail_in;
    made += free - z.avail_out;
  }
  inflateEnd(&z);
  *source_size = used;
  *dest_size = roomless ? 0 : made;
  if (result == Z_STREAM_END)
    return Z_OK;
  bool cut_short = result == Z_BUF_ERROR && (made < room || roomless);
  return result == Z_NEED_DICT || cut_short ? Z_DATA_ERROR : result;
}

int uncompress(Bytef *dest, uLongf *dest_size, const Bytef *source,
               uLong source_size) {
  return uncompress2(dest, dest_size, source, &source_size);
}

#endif
