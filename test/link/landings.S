// Containment row 30: executable pages hold no lp_land but those of gates.
// RUN: echo 'int main(void) { return 0; }' | clang -flattice-box -xc -c - -o %t.o
// RUN: clang -flattice-box=a %t.o %s -o %t
// RUN: for case in PLAIN INSIDE STRADDLING; do \
// RUN:   not clang -flattice-box=a %t.o %s -D$case -o %t 2>&1 \
// RUN:     | FileCheck %s -DOWNER=a || exit; \
// RUN: done
// RUN: clang -flattice-box=a -c %s -o %t.a.o
// RUN: not clang %t.o %t.a.o %s -DPLAIN -o %t 2>&1 | FileCheck %s -DOWNER=root
// CHECK: error: an lp_land that is not a gate would let anyone into compartment '[[OWNER]]'
// CHECK-NEXT: >>> found in {{.*}}landings

// In data, at an odd address, or with one bit changed, it is harmless.
.section .rodata
  .word 0x001f800b
.text
  .byte 0, 0x0b, 0x80, 0x1f, 0, 0
  .word 0x001f000b

#if defined PLAIN
  .word 0x001f800b
#elif defined INSIDE
  .half 0x0037, 0x800b, 0x001f
#elif defined STRADDLING
  .half 0x800b
.section .text.next, "ax"
  .half 0x001f
#endif
