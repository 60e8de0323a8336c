// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// One program uses this profile and zlib's. libpng has a zlib of its own, and
// its callbacks call the other compartment's.
//
// RUN: %{fresh} && %{cc} %s %{in-box} -I%upstream/zlib %{profiles}/zlib/*.c \
// RUN:   %{boxed}/zlib/libz.a -Wl,--lbox-policy=%{profiles}/zlib/policy.yaml -o both
// RUN: lbox-run ./both
// RUN: llvm-objdump -t both | grep ' inflate_fast$' | sort -k4 | FileCheck %s
// CHECK:      .lbox.png.text
// CHECK-NEXT: .lbox.zlib.text

#include "common.h"
#include <lbox/zlib.h>

static z_stream stream;

static void take_inflated(png_structp png, png_bytep to, size_t size) {
  stream.next_out = to;
  stream.avail_out = size;
  if (inflate(&stream, Z_NO_FLUSH) < 0 || stream.avail_out)
    png_error(png, "the input ends");
}

static unsigned decode(struct bytes *file, png_rw_ptr on_read) {
  png_structp png = reader(file);
  png_infop info = png_create_info_struct(png);
  png_set_read_fn(png, file, on_read);
  volatile unsigned sum = 0;
  TRY(png, png_read_png(png, info, 0, NULL);
      sum = crc32(0, png_get_rows(png, info)[39], 120));
  png_destroy_read_struct(&png, &info, NULL);
  return sum;
}

int main(void) {
  struct bytes file = make((struct format){2, 8}, 40, 40, 1, false);
  unsigned expected = decode(&file, take);
  Bytef packed[9000];
  uLongf size = sizeof packed;
  assert(expected && compress(packed, &size, file.data, file.size) == Z_OK);
  for (int part = 2; part; part--) {
    stream = (z_stream){.next_in = packed, .avail_in = size / part};
    assert(inflateInit(&stream) == Z_OK);
    assert(decode(&file, take_inflated) == (part == 1 ? expected : 0));
    assert(inflateEnd(&stream) == Z_OK);
  }
}
