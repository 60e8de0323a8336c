// Inline assembly knows lp_land with no flags, under LTO too.

// RUN: clang -O2 -c %s -o %t.o
// RUN: llvm-objdump -d %t.o | FileCheck %s
// RUN: clang -O2 -flto %s -o %t
// RUN: llvm-objdump -d %t | FileCheck %s

// CHECK-DAG: lp_land t0, 5
__asm__("lp_land t0, 5");

int main(void) {
  long before;
  // CHECK-DAG: lp_land a0, 1023
  __asm__ volatile("lp_land %0, %1" : "=r"(before) : "i"(1023));
  return before;
}
