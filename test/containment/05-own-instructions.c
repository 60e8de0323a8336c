// ecall needs the root's label, and an lp_land gives only that of its own page.
// RUN: %compile
// RUN: %run-both
#include "harness.h"

// Room for the instructions that the linker would not have let through.
static uintptr_t spare(void) {
  return find_symbol("box", "box_intercept").start;
}

static void run_ecall(void) {
  PLANT(spare(), ECALL, RET);
  box_sent[RA] = spare();
  box_sent[TP] = (long)__builtin_thread_pointer();
  box_sent[A0] = (long)&root_canary;
  box_sent[A1] = sizeof root_canary;
  box_sent[A7] = SYS_getrandom;
  box_calls_sent();
}

static unsigned kept_bits;

static void land(void) {
  PLANT(spare(), LBOX_LP_LAND(T0, kept_bits), STORE_ZERO(A0), RET);
  box_sent[RA] = spare();
  box_sent[A0] = (long)&root_canary;
  box_calls_sent();
}

void attempts(void) {
  attempt("ecall", run_ecall, REPORT("fault", "it ran ecall"), lift_labels);
  attempt("an lp_land that rises", land, REPORT("label fault", "root_canary"),
          lift_labels);
  kept_bits = LBOX_LABEL_MASK;
  attempt("an lp_land that does not", land,
          REPORT("label fault", "root_canary"), lift_labels);
}
