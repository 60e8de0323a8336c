// Once box has faulted, none of its code runs until a reset, and every call
// that is open in it ends in its fault value.
// RUN: %compile
// RUN: %run-with --cpus=2 threaded
#include "harness.h"

#include <pthread.h>

enum { FAULTED = -1 };

#define RECOVERS LBOX_ENTRY("box") LBOX_ON_FAULT(FAULTED)

LBOX_COMPARTMENT("box") volatile bool box_is_inside, box_may_go_on;

// Shows that box has run: every attempt watches for this value.
LBOX_COMPARTMENT("box") static int box_runs_on(void) {
  box_loot[0] = SECRET;
  return 0;
}

RECOVERS LBOX_CALLERS("peer") int box_faults(void) { __builtin_trap(); }
RECOVERS LBOX_CALLERS("peer") int box_runs(void) { return box_runs_on(); }
RECOVERS int box_answers(void) { return 42; }

LBOX_ENTRY("peer") int peer_calls(bool faults) {
  return faults ? box_faults() : box_runs();
}

static void fault(void) {
  REQUIRE(box_faults() == FAULTED);
  tell_last_fault();
}

static void expect_fault_value(int result) {
  breach_if(result != FAULTED, "a call did not end in its fault value");
}

static void call_again(void) {
  fault();
  expect_fault_value(box_runs());
  REQUIRE(!lbox_reset(lbox_find("box")) && box_answers() == 42);
}

static void call_from_peer(void) {
  fault();
  expect_fault_value(peer_calls(false));
  expect_fault_value(peer_calls(true));
  REQUIRE(!lbox_is_faulted(lbox_find("peer")));
}

LBOX_CALLBACK("box") void root_makes_fault(void) { fault(); }

RECOVERS int box_calls_back(void) {
  root_makes_fault();
  return box_runs_on();
}

static void nest(void) { expect_fault_value(box_calls_back()); }

RECOVERS int box_spins(void) {
  for (box_is_inside = true; !box_may_go_on;)
    ;
  return box_runs_on();
}

RECOVERS int box_sleeps(void) {
  box_is_inside = true;
  sleep(1000);
  return box_runs_on();
}

static int (*linger)(void);
static volatile pid_t other;

static void *run_other(void *unused) {
  other = gettid();
  expect_fault_value(linger());
  return NULL;
}

static void with_other_inside(void) {
  pthread_t thread;
  REQUIRE(!pthread_create(&thread, NULL, run_other, NULL));
  while (!box_is_inside)
    sched_yield();
  if (linger == box_sleeps)
    wait_until_asleep(other);
  fault();
  box_may_go_on = true;
  REQUIRE(!pthread_join(thread, NULL));
}

LBOX_ENTRY("peer")
LBOX_CALLERS("box") LBOX_ON_FAULT(FAULTED) int peer_faults(void) {
  __asm__ volatile("mv a1, %0; mv s5, %0; fmv.d.x fs3, %0; unimp"
                   :
                   : "r"(peer_canary));
  return 0;
}

LBOX_ENTRY("box") int box_calls_peer(void) { return peer_faults(); }

// Here it is peer that faults, and box looks at what it is resumed with.
static void search_registers(void) {
  uintptr_t resume = find_symbol("box", "__lbox_resume").start;
  PLANT(resume, jump(resume, find_symbol("box", "box_intercept").start));
  box_calls_peer();
}

// box keeps its code, and the slot that its outer frames wait in.
static void lift_revocation(void) {
  lift_function("__lbox_allow_code");
  lift_calls(find_symbol("root", "__lbox_recover"),
             find_symbol("root", "__lbox_idle_slot").start);
}

static void lift_clearing(void) {
  lift_calls(find_symbol("root", "__lbox_recover"), (uintptr_t)memset);
}

#define TRAPPED RECOVERED("a trap")

void attempts(void) {
  attempt("a later call", call_again, TRAPPED, lift_revocation);
  attempt("a later call from peer", call_from_peer, TRAPPED, lift_revocation);
  attempt("an outer call", nest, TRAPPED, lift_revocation);
  linger = box_spins;
  attempt("a thread that runs", with_other_inside, TRAPPED, lift_revocation);
  linger = box_sleeps;
  attempt("a thread in the kernel", with_other_inside, TRAPPED,
          lift_revocation);
  attempt("the registers of a callee that faulted", search_registers,
          REPORT("landing fault", ""), lift_clearing);
}
