// A stack that overflows faults in box, however large the frame.
// RUN: %compile
// RUN: %run-both
#include "harness.h"

LBOX_ENTRY("box") long box_recurses(long depth) {
  volatile long frame[32];
  for (size_t i = 0; i != COUNT(frame); i++)
    frame[i] = depth;
  return depth < 0 ? 0 : box_recurses(depth + 1) + frame[0];
}

// One frame, which reaches down to the target.
LBOX_ENTRY("box") void box_leaps(uintptr_t target) {
  volatile char frame[(uintptr_t)__builtin_frame_address(0) - target];
  frame[target - (uintptr_t)frame] = 1;
}

LBOX_ENTRY("box") uintptr_t box_stack(void) {
  return (uintptr_t)__builtin_frame_address(0) - 1;
}

static void recurse(void) { box_recurses(0); }
static void leap_to_root(void) { box_leaps((uintptr_t)&root_canary); }
static void leap_to_peer(void) { box_leaps((uintptr_t)&peer_canary); }

// Puts canaries where the guard was, and lets box at them.
static void lift_guard(void) {
  char *page = (char *)page_of(box_stack());
  while (lbox_can_access(lbox_find("box"), page, 1))
    page -= PAGE;
  REQUIRE(!mprotect(page, PAGE, PROT_READ | PROT_WRITE));
  watch(page, PAGE / sizeof(long));
}

void attempts(void) {
  attempt("recursion", recurse, REPORT("memory fault", "guard"), lift_guard);
  attempt("a frame over the root's", leap_to_root,
          REPORT("label fault", "root_canary"), lift_labels);
  attempt("a frame over peer's", leap_to_peer,
          REPORT("label fault", "peer_canary"), lift_labels);
}
