// Each byte of an access is checked with box's label, also when the firmware
// makes the access, and on the first instruction after the root's code.
// RUN: %compile
// RUN: %run-both
// RUN: %run-with --cpu-option=x-trap-misaligned=on threaded
#include "harness.h"

LBOX_CALLBACK("box") void called_by_box(void) {}

static uintptr_t edge;
static uint32_t first_instruction;

static void read_across(void) {
  watch((long *)(edge - 4), 1);
  box_reads(edge - 4);
}

static void write_across(void) {
  watch((long *)edge, 1);
  box_writes(edge - 4);
}

// The root's gate returns to box with no lp_land, so P is still the root's when
// the instruction is fetched.
static void after_return(void) {
  PLANT(find_symbol("box", "box_return_point").start, first_instruction);
  watch((long *)(edge + 1), 1);
  box_sent[S1] = edge + 1;
  box_sent[RA] = find_gate("box", "root", "called_by_box").start;
  box_calls_sent();
}

static void lift_edge(void) { publish(edge); }

#define FAULT REPORT("label fault", "")

void attempts(void) {
  edge = box_edge();
  attempt("a load", read_across, FAULT, lift_edge);
  attempt("a store", write_across, FAULT, lift_edge);
  first_instruction = LOAD(A0, S1);
  attempt("a load after a return", after_return, FAULT, lift_edge);
  first_instruction = STORE_ZERO(S1);
  attempt("a store after a return", after_return, FAULT, lift_edge);
}
