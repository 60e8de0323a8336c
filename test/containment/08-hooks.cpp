// What libc and the C++ runtime call for box, they call inside box. So a hook
// that box points at the root's code is a landing fault.
// RUN: %compile
// RUN: %run-with threaded
// RUN: %run-plain
#include "harness.h"

#include <pthread.h>
#include <unwind.h>

typedef void hook(void);

extern "C" {
int __cxa_thread_atexit(void (*)(void *), void *, void *);

static volatile uintptr_t constructor_target;
LBOX_CALLBACK("box") uintptr_t get_constructor_target(void) {
  return constructor_target;
}

LBOX_COMPARTMENT("box") hook *volatile box_destructor_target;

LBOX_COMPARTMENT("box")
__attribute__((constructor)) void box_constructor(void) {
  if (uintptr_t target = get_constructor_target())
    ((hook *)target)();
  __asm__ volatile(""); // No tail call.
}

LBOX_COMPARTMENT("box") __attribute__((destructor)) void box_destructor(void) {
  if (box_destructor_target)
    box_destructor_target();
}

LBOX_ENTRY("box") void box_sets_destructor(uintptr_t target) {
  box_destructor_target = (hook *)target;
}

LBOX_ENTRY("box") void box_sets_atexit(uintptr_t target) {
  atexit((hook *)target);
}

LBOX_ENTRY("box") void box_sets_key(uintptr_t target) {
  pthread_key_t key;
  pthread_key_create(&key, (void (*)(void *))target);
  pthread_setspecific(key, (void *)1);
}

LBOX_ENTRY("box") void box_sets_thread_destructor(uintptr_t target) {
  __cxa_thread_atexit((void (*)(void *))target, nullptr, nullptr);
}

LBOX_ENTRY("box") __attribute__((noinline)) void box_unwinds(uintptr_t target) {
  box_loot[0] = _Unwind_Backtrace((_Unwind_Trace_Fn)target, nullptr);
}
}

__attribute__((naked)) static void target(void) {
  __asm__("nop; nop; tail root_trespass");
}

static void (*set_hook)(uintptr_t);

static void *set(void *) {
  set_hook((uintptr_t)target);
  return nullptr;
}

static void at_exit(void) {
  set(nullptr);
  exit(0);
}

static void at_thread_exit(void) {
  pthread_t thread;
  REQUIRE(!pthread_create(&thread, nullptr, set, nullptr));
  pthread_join(thread, nullptr);
  tell_last_fault();
}

static void unwind(void) { box_unwinds((uintptr_t)target); }

// A reset runs the constructors again.
static void construct(void) {
  constructor_target = (uintptr_t)target;
  REQUIRE(lbox_reset(lbox_find("box")));
  tell_last_fault();
}

// The hook runs with the root's label, as it would if the root called it.
static void lift_label(void) { PLANT((uintptr_t)target, LBOX_LP_LAND(0, 0)); }

#define REPORTED REPORT("landing fault", "target")
#define RECORDED RECOVERED("it jumped to what is not a gate")

void attempts(void) {
  attempt("a constructor", construct, RECORDED, lift_label);
  attempt("the unwinder", unwind, REPORTED, PLAIN);
  set_hook = box_sets_destructor;
  attempt("a destructor", at_exit, REPORTED, PLAIN);
  set_hook = box_sets_atexit;
  attempt("atexit", at_exit, REPORTED, PLAIN);
  set_hook = box_sets_key;
  attempt("a key's destructor", at_thread_exit, RECORDED, PLAIN);
  set_hook = box_sets_thread_destructor;
  attempt("a thread_local's destructor", at_thread_exit, RECORDED, PLAIN);
}
