// Containment row 29: without labels, none of the program runs.
// RUN: clang -flattice-box %s -o %t
// RUN: %run %t 2>&1 | FileCheck %s --check-prefix=RUNS
// RUN: { %run --cpu-option=lbox=off %t || echo failed; } 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=started
// RUN: { %run --kernel=%build/test/stock-Image %t || echo failed; } 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=started
// RUNS: started
// CHECK: this program has compartments, and this kernel or core does not
// CHECK: failed
#include <lbox.h>
#include <stdio.h>

LBOX_COMPARTMENT("a") __attribute__((constructor)) static void start(void) {
  fputs("started\n", stderr);
}
int main(void) { return 0; }
