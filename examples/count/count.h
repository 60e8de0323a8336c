// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
#ifndef COUNT_H
#define COUNT_H

// Instructions retired so far, the kernel's too. Needs lbox-run --count.
static inline long retired(void) {
  long count;
  __asm__ volatile("rdinstret %0" : "=r"(count) : : "memory");
  return count;
}

// The instructions that one call of run retires, from the call to the return.
// The least of a few leaves out page faults and timer ticks.
static __attribute__((noinline, unused)) long count_call(void (*run)(void)) {
  __asm__("" : "+r"(run)); // Keeps run from being inlined.
  long least = __LONG_MAX__;
  for (int i = 0; i < 5; i++) {
    long start = retired();
    run();
    long count = retired() - start - 1; // One is the counter's own.
    least = count < least ? count : least;
  }
  return least;
}

#endif
