// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// A compromised libpng cannot read the application's memory, write its jmp_buf,
// make it jump from a call that cannot fail, or open a file. The plain build is
// the control. With LBOX_RECOVER, a fault takes the normal error path.
//
// RUN: %{fresh} && touch private.txt
// RUN: llvm-objcopy -W png_set_gray_to_rgb %{plain}/png/libpng16.a plain.a
// RUN: llvm-objcopy -W png_set_gray_to_rgb %{boxed}/png/libpng16.a boxed.a
// RUN: cc="clang -O1 -I%S/Inputs -I%{libpng} -I%{plain}/png"
// RUN: $cc %s %S/Inputs/thief.c plain.a %{plain}/png-zlib/libz.a -o plain
// RUN: $cc -flattice-box=png -c %S/Inputs/thief.c
// RUN: cc="$cc -flattice-box %s thief.o boxed.a %{boxed}/png-zlib/libz.a %{policy}"
// RUN: $cc %{boxed}/png-glue/*.o -o boxed
// RUN: $cc %{profiles}/png/*.c -DLBOX_RECOVER -o recover
//
// RUN: lbox-run ./plain r e f j 2>&1 | FileCheck %s --check-prefix=PLAIN
// PLAIN: stole hunter2
// PLAIN: error: jumped to a frame that is gone
// PLAIN: opened 1
// PLAIN: the jmp_buf changed
//
// RUN: not lbox-run ./boxed f r 2>&1 | FileCheck %s --implicit-check-not=hunter2
// CHECK: opened 0
// CHECK: label fault in compartment 'png'
// CHECK: address secret+0x0
//
// RUN: lbox-run ./recover r j e 2>&1 | FileCheck %s --check-prefix=RECOVER \
// RUN:   --implicit-check-not=hunter2 --implicit-check-not=changed \
// RUN:   --implicit-check-not=gone
// RECOVER:         error: libpng's compartment has faulted
// RECOVER-COUNT-2: cause: label
// RECOVER:         cause: exit
// RECOVER-NEXT:    error: libpng's compartment has faulted
// RECOVER-NEXT:    a new reader works

#include "common.h"

LBOX_COMPARTMENT("png") extern char *target, deed;
char secret[] = "hunter2";

static void recover(png_structp png, png_infop info, struct bytes *file) {
  lbox_t box = lbox_find("png");
  struct lbox_fault fault;
  assert(lbox_last_fault(box, &fault));
  printf("cause: %s\n", fault.kind == LBOX_FAULT_LABEL  ? "label"
                        : fault.kind == LBOX_FAULT_EXIT ? "exit"
                                                        : fault.cause);
  png_image image = {.version = PNG_IMAGE_VERSION};
  assert(!png_image_begin_read_from_memory(&image, file->data, file->size));
  assert(!png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL));
  assert(!lbox_reset(box));

  // What was made before the reset fails, and leaves new objects alone.
  png_structp next = reader(file);
  png_infop next_info = png_create_info_struct(next);
  TRY(png, png_read_info(png, info));
  png_destroy_read_struct(&png, &info, NULL);
  png_read_png(next, next_info, 0, NULL);
  png_destroy_read_struct(&next, &next_info, NULL);
  puts("a new reader works");
}

int main(int argc, char **argv) {
  setvbuf(stdout, NULL, _IONBF, 0);
  struct bytes file = make(formats[0], 1, 1, 0, false);
  for (int i = 1; i < argc; i++) {
    png_structp png = reader(&file);
    png_infop info = png_create_info_struct(png);
    deed = *argv[i];
    target = deed == 'r' ? secret : (char *)png_jmpbuf(png);
    if (setjmp(png_jmpbuf(png))) {
      if (lbox_is_faulted(lbox_find("png")))
        recover(png, info, &file);
      continue;
    }
    unsigned before = hash(png_jmpbuf(png), sizeof(jmp_buf));
    png_set_gray_to_rgb(png);
    if (hash(png_jmpbuf(png), sizeof(jmp_buf)) != before)
      puts("the jmp_buf changed");
    png_read_info(png, info);
  }
}
