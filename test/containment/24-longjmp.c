// A longjmp never resumes another side from what box could write, and the
// root's own longjmp closes the calls that it leaves.
// RUN: %compile
// RUN: %run-both
#include "harness.h"

#include <setjmp.h>

static jmp_buf in_root;

LBOX_ENTRY("box") void box_jumps_by(uintptr_t buffer) {
  longjmp(*(jmp_buf *)buffer, 1);
}

static void by_roots_buffer(void) {
  if (setjmp(in_root))
    root_trespass();
  box_jumps_by((uintptr_t)in_root);
}

static void by_forged_buffer(void) {
  if (setjmp(in_root))
    root_trespass();
  box_jumps_by(box_copy(in_root, sizeof in_root));
}

LBOX_CALLBACK("box") void root_jumps(void) { longjmp(in_root, 1); }
LBOX_ENTRY("box") LBOX_CALLERS("peer") void box_calls_back(void) {
  root_jumps();
}

LBOX_COMPARTMENT("peer") CALL_SITE void peer_calls_box(void) {
  box_calls_back();
  peer_canary = 0;
}

LBOX_ENTRY("peer") void peer_works(void) { peer_calls_box(); }

// peer was waiting for box when the root jumped over both.
static void resume_skipped_frame(void) {
  if (!setjmp(in_root))
    peer_works();
  box_calls(find_pad("peer", "peer_calls_box"));
}

static void lift_unwinding(void) { lift_function("__lbox_unwind"); }

void attempts(void) {
  attempt("the root's jmp_buf", by_roots_buffer,
          REPORT("label fault", "in_root"), lift_labels);
  attempt("a copy of it", by_forged_buffer,
          REPORT("landing fault", "by_forged_buffer"), lift_labels);
  attempt("a frame that was skipped", resume_skipped_frame,
          REPORT("gate fault", "returned to a call that was not waiting"),
          lift_unwinding);
}
