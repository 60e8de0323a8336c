// Containment row 26: no optimisation moves code or data between compartments.
// The three compartments hold identical code and constants, to tempt folding.

// RUN: echo '{version: 1, compartments: {a: {code: readable}, b: {code: readable}}}' > %t.yaml
// RUN: for flags in -O0 -O1 -O2 -O3 -Oz '-O2 -flto' '-O2 -flto=thin' \
// RUN:     '-O2 -mno-relax' '-O2 -Wl,--no-relax' '-O2 -fPIC -Wl,-O2' \
// RUN:     '-O2 -ffunction-sections -fdata-sections -Wl,--icf=all,--gc-sections' \
// RUN:     '-Oz -flto -fmerge-all-constants -Wl,--icf=all,--gc-sections'; do \
// RUN:   clang -flattice-box $flags %s -Wl,--lbox-policy=%t.yaml -o %t && %segments %t && \
// RUN:   { %run %t 2>&1 || :; } | FileCheck %s || exit; \
// RUN: done
// CHECK: misplaced: 0
// CHECK: label fault in compartment 'a'
#include <lbox.h>
#include <stdint.h>
#include <stdio.h>

static const long table[] = {1, 2, 3, 4};
static int helper(int x) { return x * 3; }

__attribute__((always_inline)) static inline uintptr_t address(int which) {
  uintptr_t here;
  __asm__ volatile("auipc %0, 0" : "=r"(here));
  uintptr_t all[] = {here, (uintptr_t)helper, (uintptr_t)table,
                     (uintptr_t) "the same text", (uintptr_t)&which};
  return all[which];
}

#define INLINE __attribute__((always_inline))
LBOX_ENTRY("a") INLINE uintptr_t in_a(int which) { return address(which); }
LBOX_ENTRY("b") LBOX_CALLERS("a") uintptr_t in_b(int n) { return address(n); }
LBOX_ENTRY("a") uintptr_t tail_call(int which) { return in_b(which); }
LBOX_ENTRY("a") INLINE int peek(uintptr_t at) { return *(int *)at; }

static int reach(uintptr_t at) {
  return lbox_can_access(lbox_find("a"), (void *)at, 1) +
         2 * lbox_can_access(lbox_find("b"), (void *)at, 1);
}

int main(void) {
  static int secret = 42;
  int misplaced = 0;
  for (int which = 0; which != 5; ++which)
    misplaced += (reach(address(which)) != 0) + (reach(in_a(which)) != 1) +
                 (reach(in_b(which)) != 2) + (reach(tail_call(which)) != 2);
  fprintf(stderr, "misplaced: %d\n", misplaced);
  return peek((uintptr_t)&secret);
}
