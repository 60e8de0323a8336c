// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Prints the instructions of compress2 and uncompress on a file, and on 1 KiB
// from its middle. The buffers are the root's and are copied by the contracts,
// or with -DIN_PLACE they are zlib's own and nothing is copied.
// LINT-FLAGS: -isystem %upstream/zlib
#include "examples/count/count.h"
#include "examples/zlib/file.h"
#include <string.h>

#ifdef IN_PLACE
#include <lbox.h>
#include <zlib.h>
LBOX_ENTRY("zlib") uLong compressBound(uLong);
LBOX_ENTRY("zlib") int compress2(Bytef *, uLongf *, const Bytef *, uLong, int);
LBOX_ENTRY("zlib") int uncompress(Bytef *, uLongf *, const Bytef *, uLong);
#define OWNER "zlib"
#define MEMORY "lbox_alloc"
#else
#include "examples/zlib/zlib-lbox.h"
#define OWNER "root"
#define MEMORY "contracts"
#endif

static void *new_buffer(size_t size) {
  void *memory = lbox_alloc(lbox_find(OWNER), size);
  if (!memory)
    errx(1, "cannot allocate %zu bytes", size);
  return memory;
}

static void rows(const char *name, const Bytef *data, size_t size, int runs) {
  uLong bound = compressBound(size), *length = new_buffer(sizeof *length);
  Bytef *input = memcpy(new_buffer(size), data, size);
  Bytef *packed = new_buffer(bound), *output = new_buffer(size);

  long packing = __LONG_MAX__, unpacking = __LONG_MAX__;
  while (runs--) {
    *length = bound;
    long start = retired();
    int status = compress2(packed, length, input, size, Z_DEFAULT_COMPRESSION);
    long count = retired() - start;
    packing = count < packing ? count : packing;

    uLong packed_size = *length;
    *length = size;
    start = retired();
    status |= uncompress(output, length, packed, packed_size);
    count = retired() - start;
    unpacking = count < unpacking ? count : unpacking;
    if (status != Z_OK || *length != size || memcmp(output, data, size) != 0)
      errx(1, "the round trip of %s failed", name);
  }
  printf("compress2, %s, " MEMORY "\t%ld\n", name, packing);
  printf("uncompress, %s, " MEMORY "\t%ld\n", name, unpacking);

  lbox_t owner = lbox_find(OWNER);
  lbox_free(owner, output);
  lbox_free(owner, packed);
  lbox_free(owner, input);
  lbox_free(owner, length);
}

int main(int argc, char **argv) {
  if (argc != 2)
    errx(2, "usage: zlib FILE");
  size_t size;
  Bytef *data = read_file(argv[1], &size);
  if (size < 2048)
    errx(1, "%s has %zu bytes; expected at least 2048", argv[1], size);
  char name[32];
  snprintf(name, sizeof name, "%.1f MB", size / 1e6);
  rows("1 KiB", data + size / 2, 1024, 5);
  rows(name, data, size, 2);
  free(data);
  return 0;
}
