// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// A benchmark's results, as the Makefile here reads them: on stderr, a line for
// each, with a name, a tab and a count of instructions.
#ifndef ROW_H
#define ROW_H

#include "../../examples/count/count.h"
#include <stdarg.h>
#include <stdio.h>

__attribute__((format(printf, 2, 3), unused)) static void
row(void (*run)(void), const char *name, ...) {
  long count = count_call(run);
  va_list arguments;
  va_start(arguments, name);
  vfprintf(stderr, name, arguments);
  va_end(arguments);
  fprintf(stderr, "\t%ld\n", count);
}

#define ROW(run) row(run, #run)

#endif
