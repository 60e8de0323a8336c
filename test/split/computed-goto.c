// A table of labels moves with its function.
// RUN: %part=a %s | %verified | FileCheck %s
// RUN: clang -flattice-box -S %s -o %t.s && clang %t.s -o %t
// RUN: lbox-run --timeout=60 %t
#include <lbox.h>

// CHECK: [ptr blockaddress(@parity, %{{[0-9]+}}), ptr blockaddress(@parity, %
LBOX_ENTRY("a") int parity(int x) {
  static void *labels[] = {&&even, &&odd};
  goto *labels[x & 1];
even:
  return 0;
odd:
  return 1;
}

int main(void) { return parity(2) != 0 || parity(3) != 1; }
