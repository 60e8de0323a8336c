// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Prints the instructions of one whole round trip: a function that does nothing
// but call an entry, so that it pays for every saved and cleared register.
#include "count.h"
#include <lbox.h>
#include <stdio.h>

LBOX_ENTRY("sums") int add(int a, int b) { return a + b; }

static int total;

static void round_trip(void) { total = add(total, 1); }

int main(void) {
  printf("%ld\n", count_call(round_trip));
  return total == 0;
}
