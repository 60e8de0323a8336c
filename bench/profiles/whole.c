// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Counts the instructions of the program that it is linked into.
#include "row.h"

static long start;

__attribute__((constructor)) static void begin(void) { start = retired(); }

__attribute__((destructor)) static void end(void) {
  fprintf(stderr, "the whole program\t%ld\n", retired() - start);
}
