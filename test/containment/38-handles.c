// A handle from a parameter is good only during that call, and on that thread:
// on another, the call could end, and the object die, while it is in use.
// RUN: %compile
// RUN: %run-with threaded
// RUN: %run-plain
#include "harness.h"

#include <pthread.h>

LBOX_COMPARTMENT("box") volatile uintptr_t box_handle;
LBOX_COMPARTMENT("box") volatile bool box_stays;

LBOX_CALLBACK("box") void root_clears(volatile long *word LBOX_HANDLE) {
  *word = 0;
}

LBOX_ENTRY("box") void box_keeps(volatile long *word LBOX_HANDLE) {
  for (box_handle = (uintptr_t)word; box_stays;)
    ;
}

LBOX_ENTRY("box") void box_uses(uintptr_t handle) {
  root_clears((long *)handle);
}
LBOX_ENTRY("box") void box_uses_own(long *word LBOX_HANDLE) {
  root_clears(word);
}

static void *lend(void *unused) {
  box_keeps(&root_canary);
  return NULL;
}

static void on_other_thread(void) {
  box_stays = true;
  pthread_t thread;
  REQUIRE(!pthread_create(&thread, NULL, lend, NULL));
  while (!box_handle)
    sched_yield();
  box_uses(box_handle);
}

static void after_call(void) {
  lend(NULL);
  box_uses(box_handle);
}

static void forged(void) { box_uses((uintptr_t)&root_canary); }

LBOX_ENTRY("box") LBOX_RETURNS_HANDLE long *box_forges(void) {
  return malloc(sizeof(long));
}

LBOX_ENTRY("box") void box_sleeps(void) { sleep(2); }

static void take_handle(int signal) {
  breach_if(box_forges(), "the root took box's pointer for its own");
}

// The root passes a compartment's own pointers on, but only to a sibling.
static void during_system_call(void) {
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = take_handle}, NULL);
  alarm(1);
  box_sleeps();
}

#define REFUSED REPORT("fault", "handle")

void attempts(void) {
  // The refusals below are not of every handle.
  long word = 1;
  box_uses_own(&word);
  REQUIRE(!word);

  attempt("on another thread", on_other_thread, REFUSED, PLAIN);
  attempt("after the call", after_call, REFUSED, PLAIN);
  attempt("the address itself", forged, REFUSED, PLAIN);
  attempt("its own address", during_system_call, REFUSED, PLAIN);
}
