// box cannot outlive a reset by making its slot say that no call is open.
// RUN: %compile
// RUN: %run-with threaded
#include "harness.h"

#include <pthread.h>

LBOX_COMPARTMENT("peer") volatile bool peer_is_holding;
LBOX_COMPARTMENT("box") volatile bool box_is_holding;

LBOX_ENTRY("peer") LBOX_CALLERS("box") void peer_holds(void) {
  for (peer_is_holding = true; peer_is_holding;)
    ;
}

LBOX_CALLBACK("box") void root_holds(void) { peer_holds(); }

LBOX_ENTRY("box") void box_holds(void) {
  for (box_is_holding = true; box_is_holding;)
    ;
}

LBOX_ENTRY("box") void box_calls_root(void) { root_holds(); }
LBOX_ENTRY("box") void box_calls_peer(void) { peer_holds(); }

static void (*hold)(void);
static volatile long other_gp;

static void *run_other(void *unused) {
  long gp;
  __asm__ volatile("mv %0, gp" : "=r"(gp));
  other_gp = gp;
  hold();
  return NULL;
}

static void reset(void) {
  pthread_t thread;
  REQUIRE(!pthread_create(&thread, NULL, run_other, NULL));
  while (!peer_is_holding && !box_is_holding)
    sched_yield();
  // As another thread of box could.
  *(volatile long *)(find_slot("box") + other_gp + LBOX_SLOT_STATE) =
      LBOX_SLOT_IDLE;
  breach_if(!lbox_reset(lbox_find("box")), "box was reset with a call open");
  fputs(strerror(errno), stderr);
}

// The other thread is taken to be outside, and is never asked.
static void lift_question(void) { lift_answer("__lbox_next_thread", 0); }

static void attempt_held(const char *name, void (*function)(void)) {
  hold = function;
  attempt(name, reset, "Resource busy" FINISHED, lift_question);
}

void attempts(void) {
  attempt_held("while box runs", box_holds);
  attempt_held("while it waits for the root", box_calls_root);
  attempt_held("while it waits for peer", box_calls_peer);
}
