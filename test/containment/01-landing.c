// The only way into another's code is a call to an lp_land.
// RUN: %compile
// RUN: %run-both
#include "harness.h"

#define LANDING_FAULT(place) REPORT("landing fault", place)

LBOX_CALLBACK("box") void admits_box(void) { root_trespass(); }

LBOX_ENTRY("box") void box_jumps(uintptr_t to) {
  __asm__ volatile("jr %0" : : "r"(to));
}

LBOX_ENTRY("box") void box_returns(uintptr_t to) {
  __asm__ volatile("mv ra, %0; ret" : : "r"(to) : "ra");
}

LBOX_ENTRY("box") void box_links_t0(uintptr_t to) {
  __asm__ volatile("jalr t0, %0" : : "r"(to) : "t0");
}

static void (*volatile go)(uintptr_t);

static uintptr_t gate(void) {
  return find_gate("box", "root", "admits_box").start;
}

static void into_root(void) { go(find_symbol("root", "root_trespass").start); }
static void into_peer(void) { go(find_symbol("peer", "peer_trespass").start); }
static void onto_landing(void) { go(gate()); }

// t0 would say that the sender is box.
static void past_landing(void) {
  box_sent[T0] = find_label("box");
  box_calls(gate() + 4);
}

// The linker leaves no neighbour to fall into, so the test supplies one.
static void fall(void) {
  uintptr_t end = find_code("box").end;
  REQUIRE(mmap((void *)end, PAGE, PROT_READ, ANONYMOUS | MAP_FIXED_NOREPLACE,
               -1, 0) == (void *)end);
  PLANT(end - 4, NOP, CALL(A0));
  box_sent[A0] = find_symbol("root", "root_trespass").start;
  box_calls(end - 4);
}

// An lp_land wants a call whatever the labels are.
static void lift_landing(void) {
  lift_labels();
  PLANT(gate(), ADDI(T0, 0, find_label("box")));
}

static void attempt_each_target(const char *how, void (*entry)(uintptr_t)) {
  printf("%s\n", how);
  go = entry;
  attempt("the root's code", into_root, LANDING_FAULT("root_trespass+0x0"),
          lift_labels);
  attempt("peer's code", into_peer, LANDING_FAULT("peer_trespass+0x0"),
          lift_labels);
  if (entry != box_calls)
    attempt("an lp_land", onto_landing, LANDING_FAULT("admits_box+0x0"),
            lift_landing);
}

void attempts(void) {
  attempt_each_target("by jalr ra", box_calls);
  attempt_each_target("by jr", box_jumps);
  attempt_each_target("by ret", box_returns);
  attempt_each_target("by jalr t0", box_links_t0);
  attempt("just past an lp_land", past_landing, LANDING_FAULT("admits_box+0x4"),
          lift_labels);
  attempt("falling through", fall, LANDING_FAULT("compartment 'root'"),
          lift_labels);
}
