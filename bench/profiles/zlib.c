// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Each usual way of calling zlib, on the first 256 KiB of a file.
#include "../../examples/zlib/file.h"
#include "row.h"
#include <lbox/zlib.h>
#include <string.h>

enum { SIZE = 256 << 10, ROOM = 2 * SIZE };
static Bytef *text, packed[ROOM], small[2048], output[ROOM];
static uLong packed_size = ROOM, small_size = sizeof small;
static uInt in_step, out_step;
static const char scratch[] = "/dev/shm/bench.gz";

static void pump(bool packing, Bytef *from, size_t size) {
  z_stream z = {.next_in = from};
  int result = packing ? deflateInit(&z, 6) : inflateInit(&z);
  while (result == Z_OK) {
    size_t left = size - z.total_in;
    if (!z.avail_in)
      z.avail_in = left < in_step ? left : in_step;
    z.next_out = output, z.avail_out = out_step;
    result = packing ? deflate(&z, z.avail_in == left ? Z_FINISH : Z_NO_FLUSH)
                     : inflate(&z, Z_NO_FLUSH);
  }
  if (result != Z_STREAM_END || (packing ? deflateEnd : inflateEnd)(&z))
    errx(1, "the stream ended with %d", result);
}

static void deflating(void) { pump(true, text, SIZE); }
static void inflating(void) { pump(false, packed, packed_size); }
static void compress_all(void) { compress(output, &(uLong){ROOM}, text, SIZE); }
static void compress_1k(void) { compress(output, &(uLong){2048}, text, 1024); }
static void uncompress_all(void) {
  uncompress(output, &(uLong){ROOM}, packed, packed_size);
}
static void uncompress_1k(void) {
  uncompress(output, &(uLong){1024}, small, small_size);
}
static void crc32_all(void) { crc32(0, text, SIZE); }
static void crc32_64(void) { crc32(0, text, 64); }

#define ON_FILE(name, mode, loop)                                              \
  static void name(void) {                                                     \
    gzFile file = gzopen(scratch, mode);                                       \
    for (size_t i = 0; i < SIZE;)                                              \
      i += (loop);                                                             \
    gzclose(file);                                                             \
  }
ON_FILE(gzputc_each, "w", gzputc(file, text[i]) >= 0)
ON_FILE(gzprintf_lines, "w", gzprintf(file, "%zu %.40s\n", i, text + i))
ON_FILE(gzwrite_16k, "w", gzwrite(file, text + i, 16384))
ON_FILE(gzread_16k, "r", gzread(file, output, 16384))
ON_FILE(gzgets_lines, "r", strlen(gzgets(file, (char *)output, 4096)))
ON_FILE(gzgetc_each, "r", gzgetc(file) >= 0)

int main(int argc, char **argv) {
  size_t size = 0;
  if (argc == 2)
    text = read_file(argv[1], &size);
  if (size < SIZE + 40 || memchr(text, 0, size))
    errx(2, "usage: bench-zlib TEXT-FILE-OF-OVER-256-KIB");
  compress(packed, &packed_size, text, SIZE);
  compress(small, &small_size, text, 1024);
  static const uInt steps[][2] = {
      {16384, 16384}, {SIZE, 4096}, {4096, ROOM}, {300, 300}};
  for (int i = 0; i < 4; i++) {
    in_step = steps[i][0], out_step = steps[i][1];
    row(deflating, "deflate %u %u", in_step, out_step);
    row(inflating, "inflate %u %u", in_step, out_step);
  }
  ROW(compress_all);
  ROW(compress_1k);
  ROW(uncompress_all);
  ROW(uncompress_1k);
  ROW(crc32_all);
  ROW(crc32_64);
  ROW(gzputc_each);
  ROW(gzprintf_lines);
  ROW(gzwrite_16k);
  ROW(gzread_16k);
  ROW(gzgets_lines);
  ROW(gzgetc_each);
  return 0;
}
