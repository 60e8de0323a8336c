// A compartment may hold main, and then has the arguments and the exit status.
// RUN: clang -flattice-box=app %s -o %t
// RUN: llvm-objdump -t %t | FileCheck %s --check-prefix=PLACE
// RUN: not %run %t word | FileCheck %s
// RUN: clang -flattice-box=app -O2 -flto %s -o %t && %run %t
// PLACE: .lbox.app.text {{.*}} main{{$}}
// CHECK: last: word
#include <stdio.h>

int main(int argc, char **argv) {
  printf("last: %s\n", argv[argc - 1]);
  return argc - 1;
}
