// What a declaration promises of a callee does not hold across a gate.
// RUN: clang -flattice-box -O2 -S -emit-llvm %s -o - | %verified | FileCheck %s
#include <lbox.h>

LBOX_ENTRY("a") __attribute__((always_inline)) inline int seven(void) {
  return 7;
}
extern int seven(void);
LBOX_ENTRY("a") __attribute__((returns_nonnull)) void *never_null(void);
LBOX_COMPARTMENT("a") const int limit = 9;

// CHECK-LABEL: @not_folded(
// CHECK: call {{.*}}a.seven(
// CHECK-NOT: ret i32 7
int not_folded(void) { return seven(); }

// CHECK-LABEL: @still_tested(
// CHECK: icmp
int still_tested(void) {
  void *result = never_null();
  return result == 0;
}
