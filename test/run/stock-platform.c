// Where labels are not enforced, a program with compartments stops before any
// of its code runs. One without compartments runs anywhere.
// RUN: %boxed -O2 %s -o %t
// RUN: %run %t 2>&1 | %match --check-prefix=RUNS
// RUN: %exits 126 %run --kernel %build/test/stock-Image %t 2>&1 | %match
// RUN: %exits 126 %run --cpu-option lbox=off %t 2>&1 | %match

// RUN: %plain -O2 %s -o %t
// RUN: %run --kernel %build/test/stock-Image %t 2>&1 \
// RUN:   | %match --check-prefix=RUNS
// RUN: %boxed -O2 -DONLY_ROOT %s -o %t
// RUN: %run --cpu-option lbox=off %t 2>&1 | %match --check-prefix=RUNS

// CHECK: lbox: this program has compartments, and this kernel or core does not enforce them; run it on LatticeBox hardware or with lbox-run
// RUNS:      constructor
// RUNS-NEXT: 5
#include "check.h"

#ifndef ONLY_ROOT
LBOX_ENTRY("a")
#endif
int add(int a, int b) { return a + b; }

__attribute__((constructor(101))) static void start(void) {
  fputs("constructor\n", stderr);
}

int main(void) { printf("%d\n", add(2, 3)); }
