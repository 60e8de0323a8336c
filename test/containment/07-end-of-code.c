// A gate returns to whatever follows the call, and the root needs no lp_land to
// enter peer. So nothing may follow box's last instruction.
// RUN: %compile
// RUN: %run-both
#include "harness.h"

LBOX_CALLBACK("box") void called_by_box(void) {}

static void call_from_the_end(void) {
  uintptr_t last = find_code("box").end - 4;
  PLANT(last, CALL(A0));
  box_sent[A0] = find_gate("box", "root", "called_by_box").start;
  box_sent[S1] = (long)&peer_canary;
  box_calls(last);
}

static void close_gap(void) {
  uintptr_t end = find_code("box").end;
  REQUIRE(mmap((void *)end, PAGE, PROT_READ, ANONYMOUS | MAP_FIXED_NOREPLACE,
               -1, 0) == (void *)end);
  PLANT(end, STORE_ZERO(S1));
  relabel((struct extent){end, end + PAGE}, find_label("peer"));
}

static void look_for_neighbours(void) {
  const char *const names[] = {"root", "box", "peer"};
  for (size_t i = 0; i != COUNT(names); i++)
    breach_if(!msync((void *)find_code(names[i]).end, PAGE, MS_ASYNC),
              "a page follows the code");
}

void attempts(void) {
  attempt("the layout", look_for_neighbours, FINISHED, close_gap);
  attempt("a call from the end", call_from_the_end,
          REPORT("landing fault", "not mapped"), close_gap);
}
