// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// What the profile cannot do is an error. The header suits C++ too.
//
// RUN: %{fresh} && %{cc} %s %{in-box} -o limits
// RUN: lbox-run ./limits | FileCheck %s
// CHECK:      error: only rows can be taken over from libpng's compartment
// CHECK-NEXT: error: png_set_write_fn was given a structure that reads
// CHECK-NEXT: error: there is no room for another row
// CHECK-NEXT: png_image_finish_read: the image's size was changed
//
// RUN: not %{cc} %s %{in-box} -DALLOCATOR 2>&1 | FileCheck %s --check-prefix=ALLOCATOR
// ALLOCATOR: 'png_set_mem_fn' is unavailable: libpng has a heap of its own
//
// RUN: not %{cc} %s %{in-box} -DOBSOLETE 2>&1 | FileCheck %s --check-prefix=OBSOLETE
// OBSOLETE: error: {{.*}}png_set_eXIf
//
// RUN: not clang -I%{libpng} -I%{plain}/png -c %{profiles}/png/life.c 2>&1 \
// RUN:   | FileCheck %s --check-prefix=PLAIN
// PLAIN: leave libpng's glue out of a program that has no -flattice-box

#include "common.h"

int main() {
  bytes file = make(formats[0], 1, 1, 0, false), out = {};
  png_structp png = reader(&file);
  png_infop info = png_create_info_struct(png);
#ifdef ALLOCATOR
  png_set_mem_fn(png, nullptr, nullptr, nullptr);
#endif
#ifdef OBSOLETE
  png_set_eXIf(png, info, nullptr);
#endif
  png_read_png(png, info, 0, nullptr);
  TRY(png, png_data_freer(png, info, PNG_USER_WILL_FREE_DATA, PNG_FREE_TEXT));
  TRY(png, png_set_write_fn(png, &out, put, nullptr));

  png_structp copier = writer(&out);
  png_write_png(copier, info, 0, nullptr);
  TRY(copier, png_write_row(copier, file.data));

  png_image image = {};
  image.version = PNG_IMAGE_VERSION;
  assert(png_image_begin_read_from_memory(&image, out.data, out.size));
  image.height++;
  png_byte pixels[2];
  assert(!png_image_finish_read(&image, nullptr, pixels, 0, nullptr));
  puts(image.message);
}
