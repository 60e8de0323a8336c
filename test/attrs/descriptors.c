// A contract reaches the manifest in terms of the lowered parameters.
// RUN: clang -flattice-box -c %s -o - | %manifest | FileCheck %s
#include <lbox.h>

// CHECK: name: later
// CHECK-NEXT: owner: a
// CHECK-NEXT: callers:
// CHECK-NEXT: - b
// CHECK-NEXT: - c
// CHECK-NEXT: signature: 'void (int *, unsigned short, long)'
// CHECK: copy: 2
// CHECK-NEXT: count: 3
// CHECK-NEXT: factors:
// CHECK-NEXT: - param: 1
// CHECK-NEXT: bits: 16
// CHECK-NEXT: - param: 2
// CHECK-NEXT: bits: 64
// CHECK-NEXT: signed: true
// CHECK-NEXT: size: 4
LBOX_ENTRY("a")
LBOX_CALLERS("c", "root", "a", "b", "c")
void later(int *p LBOX_OUT(h * 3 * w), unsigned short w, long h);

struct large {
  long words[3];
};
struct pair {
  float x;
  int y;
};

// The hidden result and the second half of the pair come before n.
// CHECK: name: shifted
// CHECK: pointee:
// CHECK-NEXT: param: 4
// CHECK-NEXT: bits: 32
// CHECK: name: 'parameter ''n'''
// CHECK-NEXT: type: ptr
// CHECK-NEXT: copy: 3
LBOX_ENTRY("a")
struct large shifted(struct pair s, void *p LBOX_OUT(*n), unsigned *n);

struct padded {
  bool flag;
  short number;
  unsigned bits : 3;
  long *pointer;
};

// CHECK: name: masked
// CHECK: size: 16
// CHECK: mask: {{'?}}0100FFFF07000000FFFFFFFFFFFFFFFF
// CHECK-NEXT: pointers:
// CHECK-NEXT: - offset: 8
// CHECK-NEXT: size: 8
LBOX_ENTRY("a") void masked(const struct padded *p LBOX_IN(1));

// CHECK-NOT: unmarked
void unmarked(void) {}
