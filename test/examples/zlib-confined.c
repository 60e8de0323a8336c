// The library really is in a compartment: without a contract, zlib cannot read
// the root's memory. Plain zlib is the control.
//
// RUN: %{make} boxed/zlib/libz.a plain/zlib/libz.a
// RUN: clang -flattice-box -I%src/examples/zlib -I%upstream/zlib %s \
// RUN:   boxed/zlib/libz.a -o boxed/test
// RUN: not lbox-run boxed/test 123456789 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FAULT
// FAULT: label fault in compartment 'zlib'
// FAULT: function crc32
// FAULT: compartment 'root'
//
// RUN: clang -I%src/examples/zlib -I%upstream/zlib %s \
// RUN:   plain/zlib/libz.a -o plain/test
// RUN: lbox-run plain/test 123456789 | FileCheck %s --check-prefix=PLAIN
// PLAIN: cbf43926
// LINT-FLAGS: -I%src/examples/zlib -isystem %upstream/zlib

#include "zlib-lbox.h"
#include <stdio.h>
#include <string.h>

LBOX_ENTRY("zlib") uLong crc32(uLong crc, const Bytef *data, uInt size);

int main(int argc, char **argv) {
  printf("%lx\n", crc32(0, (Bytef *)argv[1], strlen(argv[1])));
  return 0;
}
