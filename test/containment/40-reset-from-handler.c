// box cannot outlive a reset by making its slot say that no call is open, at
// whichever instruction of a callback the reset finds it. That includes the
// root's gate, and the moment after it, when the hart has yet to take box's
// label.
// RUN: %compile
// RUN: %add-sweep
// RUN: %run-with --count threaded
#include "harness.h"

#include "sweep.h"

LBOX_COMPARTMENT("box") volatile bool box_is_open;

LBOX_CALLBACK("box") void root_is_leaf(void) {}
LBOX_CALLBACK("box") void root_calls_on(void) { getppid(); }

LBOX_ENTRY("box") void box_calls_back(void) {
  box_is_open = true;
  root_is_leaf();
  root_calls_on();
  box_is_open = false;
}

CALL_SITE void root_calls_box(void) { box_calls_back(); }

static volatile long *state;

static void reset(uintptr_t pc) {
  if (!box_is_open)
    return;
  // As another thread of box could.
  long truth = *state;
  *state = LBOX_SLOT_IDLE;
  breach_if(!lbox_reset(lbox_find("box")), "box was reset with a call open");
  REQUIRE(errno == EBUSY);
  *state = truth;
}

static void reset_everywhere(void) {
  state = (long *)(find_slot("box") + LBOX_SLOT_STATE);
  sweep("root_calls_box", root_calls_box, reset);
}

static void lift_records(void) { lift_answer("is_family_in_use", false); }

void attempts(void) {
  attempt("at each instruction", reset_everywhere, FINISHED, lift_records);
}
