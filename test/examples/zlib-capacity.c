// An output buffer that just fits works, one a byte smaller gives Z_BUF_ERROR,
// and neither is written past its end. Plain zlib is the control.
//
// RUN: %{make} boxed/zlib/libz.a plain/zlib/libz.a
// RUN: clang -O2 -I%src/examples/zlib -I%upstream/zlib -c %s -o plain.o
// RUN: clang -O2 -I%src/examples/zlib -I%upstream/zlib -c %s -o boxed.o \
// RUN:   -flattice-box
// RUN: clang plain.o plain/zlib/libz.a -o plain/test
// RUN: clang -flattice-box boxed.o boxed/zlib/libz.a -o boxed/test
// RUN: lbox-run plain/test > plain.out 2>&1
// RUN: lbox-run boxed/test > boxed.out 2>&1
// RUN: diff plain.out boxed.out
// RUN: FileCheck %s --match-full-lines < boxed.out
// LINT-FLAGS: -I%src/examples/zlib -isystem %upstream/zlib

#include "zlib-lbox.h"
#include <stdio.h>
#include <string.h>

static Bytef text[5000], packed[6000], output[6000];
static uLong packed_size = sizeof packed;

static void attempt(bool packing, uLong capacity) {
  memset(output, 0xa5, sizeof output);
  uLong size = capacity;
  int status = packing ? compress2(output, &size, text, sizeof text, 9)
                       : uncompress(output, &size, packed, packed_size);
  bool rest_kept = true;
  for (size_t i = size; i < sizeof output; i++)
    rest_kept &= output[i] == 0xa5;
  printf("%s, %lu spare, %s, %s\n",
         status == Z_OK          ? "Z_OK"
         : status == Z_BUF_ERROR ? "Z_BUF_ERROR"
                                 : "another error",
         capacity - size,
         memcmp(output, packing ? packed : text, size) ? "wrong" : "right",
         rest_kept ? "rest kept" : "rest changed");
}

int main(void) {
  for (size_t i = 0; i < sizeof text; i++)
    text[i] = 'a' + i * i % 23;
  if (compress2(packed, &packed_size, text, sizeof text, 9) != Z_OK)
    return 1;

  // CHECK:      Z_OK, 7 spare, right, rest kept
  // CHECK-NEXT: Z_OK, 0 spare, right, rest kept
  // CHECK-NEXT: Z_BUF_ERROR, 0 spare, right, rest kept
  // CHECK-NEXT: Z_BUF_ERROR, 0 spare, right, rest kept
  attempt(true, packed_size + 7);
  attempt(true, packed_size);
  attempt(true, packed_size - 1);
  attempt(true, 0);

  // CHECK-NEXT: Z_OK, 7 spare, right, rest kept
  // CHECK-NEXT: Z_OK, 0 spare, right, rest kept
  // CHECK-NEXT: Z_BUF_ERROR, 0 spare, right, rest kept
  attempt(false, sizeof text + 7);
  attempt(false, sizeof text);
  attempt(false, sizeof text - 1);
  return 0;
}
