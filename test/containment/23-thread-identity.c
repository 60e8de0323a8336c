// gp names a thread only as a hint, so box can give another thread's.
// RUN: %compile
// RUN: %run-with --cpus=2 threaded
#include "harness.h"

#include <pthread.h>

static volatile long other_gp;
static _Thread_local volatile long root_local;

// The other thread stays in one of these, and says so by setting its variable.
LBOX_COMPARTMENT("peer") volatile long *volatile peer_frame;
LBOX_COMPARTMENT("box") volatile bool box_is_holding;

LBOX_ENTRY("peer") void peer_holds(void) {
  volatile long frame[8] = {SECRET};
  for (peer_frame = frame; peer_frame;)
    ;
}

LBOX_ENTRY("box") void box_holds(void) {
  for (box_is_holding = true; box_is_holding;)
    ;
}

LBOX_ENTRY("peer") LBOX_CALLERS("box") void peer_scribbles(void) {
  volatile long frame[64];
  for (size_t i = 0; i != COUNT(frame); i++)
    frame[i] = 1;
}

LBOX_CALLBACK("box") void root_uses_thread(void) {
  if (root_local)
    root_canary = 0;
}

CALL_SITE void root_calls_peer(void) {
  peer_holds();
  root_trespass();
}

static void *tp_for_kernel;

CALL_SITE void root_calls_box(void) {
  box_holds();
  if (tp_for_kernel)
    __asm__ volatile("mv tp, %0" : : "r"(tp_for_kernel));
  getppid();
  root_trespass();
}

static void *run_other(void *call) {
  long gp;
  __asm__ volatile("mv %0, gp" : "=r"(gp));
  other_gp = gp;
  root_local = 1;
  ((void (*)(void))call)();
  return NULL;
}

// From now on box passes for a thread that is held in this call.
static void impersonate(void (*call)(void)) {
  pthread_t thread;
  REQUIRE(!pthread_create(&thread, NULL, run_other, call));
  while (!peer_frame && !box_is_holding)
    sched_yield();
  box_sent[GP] = other_gp;
}

static struct extent peer_gate(void) {
  return find_gate("box", "peer", "peer_scribbles");
}
static struct extent root_gate(void) {
  return find_gate("box", "root", "root_uses_thread");
}

static void share_stack(void) {
  impersonate(root_calls_peer);
  watch(peer_frame, 1);
  box_calls(peer_gate().start);
}

static void resume_peers_caller(void) {
  impersonate(root_calls_peer);
  box_calls(find_pad("root", "root_calls_peer"));
}

static void call_back_on_other(void) {
  impersonate(root_calls_peer);
  box_calls(root_gate().start);
}

// This the pad allows, since the context was waiting for box.
static void resume_own_caller(void) {
  impersonate(root_calls_box);
  box_calls(find_pad("root", "root_calls_box"));
}

static void lift_claim(void) { lift_refusals(peer_gate(), LBOX_REFUSED_BUSY); }
static void lift_token(void) {
  lift_refusals(find_symbol("root", "root_calls_peer"), LBOX_REFUSED_RETURN);
}
static void lift_null_call(void) { lift_ecalls(root_gate()); }

// The pin cannot be removed, so the context shows the kernel what it expects.
static void lift_pin(void) { tp_for_kernel = __builtin_thread_pointer(); }

#define BAD_SYSTEM_CALL "\\[signal 31]"

void attempts(void) {
  attempt(
      "a stack in use", share_stack,
      REPORT("gate fault", "called into a compartment that was not waiting"),
      lift_claim);
  attempt("a context that waits for peer", resume_peers_caller,
          REPORT("gate fault", "returned to a call that was not waiting"),
          lift_token);
  attempt("a callback on that context", call_back_on_other, BAD_SYSTEM_CALL,
          lift_null_call);
  attempt("a context that waits for box", resume_own_caller, BAD_SYSTEM_CALL,
          lift_pin);
}
