// The linker rejects an lp_land in the middle of the root's code. One that is
// put there after the link lets box in. link/landings.S has the other places.
// RUN: %compile
// RUN: %run-both
// RUN: %compile -DSTRAY
// RUN: not clang++ -flattice-box *.o 2>&1 | FileCheck %s
// CHECK: error: an lp_land that is not a gate {{.*}} compartment 'root'
#include "harness.h"

#ifdef STRAY
#define WORD LBOX_LP_LAND(0, 0)
#else
#define WORD NOP
#endif

__attribute__((naked)) static void holder(void) {
  __asm__("ret; .word %0; tail root_trespass" : : "i"(WORD));
}

static uintptr_t word(void) { return next_instruction((uintptr_t)holder); }
static void call(void) { box_calls(word()); }
static void lift_link_check(void) { PLANT(word(), LBOX_LP_LAND(0, 0)); }

void attempts(void) {
  attempt("a call to the word", call, REPORT("landing fault", "holder"),
          lift_link_check);
}
