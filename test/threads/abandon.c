// siglongjmp out of a handler, and pthread_exit in a callback, leave faulted
// the compartments whose frames they abandon, and no others.
// RUN: %passes %boxed -O0 %s
// RUN: %parallel %passes %boxed -O2 %s
#include "recovery.h"
#include "team.h"
#include "usage.h"
#include <setjmp.h>

enum action { RETURN, RAISE, SPIN, END_THREAD, JUMP_WITHIN };
static sigjmp_buf target;

static void jumps(int signal) { siglongjmp(target, 1); }

LBOX_CALLBACK("a", "b") void act(enum action action) {
  if (action == RAISE)
    raise(SIGUSR1);
  if (action == END_THREAD)
    pthread_exit((void *)7);
  if (action == JUMP_WITHIN && !sigsetjmp(target, 1))
    raise(SIGUSR1);
}

LBOX_COMPARTMENT("b") static int spinning;
LBOX_ENTRY("b")
LBOX_CALLERS("a") int in_b(enum action action, const char *s LBOX_STRING) {
  if (action == SPIN)
    for (arrive(&spinning);;)
      opaque(s);
  act(action);
  return 1;
}
LBOX_ENTRY("a") int in_a(enum action action) { return in_b(action, "") + 1; }
LBOX_ENTRY("c") int in_c(void) { return 3; }

static void recover(int kind_of_a, int kind_of_b) {
  RECOVER("a", kind_of_a);
  RECOVER("b", kind_of_b);
  EXPECT(fault_of("c"), 0);
  EXPECT(in_a(RETURN) + in_c(), 5);
  CHECK(!is_blocked(SIGUSR1));
}

static void calls_then_jumps(int signal) { jumps(in_c()); }
static void jumps_from_callback(int signal) { in_b(RAISE, ""); }

static void *spins(void *unused) {
  if (!sigsetjmp(target, 1))
    in_a(SPIN);
  return NULL;
}
static void *ends(void *unused) { return (void *)(long)in_a(END_THREAD); }

static void round_of_each(void) {
  enum { ABANDONED = LBOX_FAULT_ABANDONED };
  handle(SIGUSR1, calls_then_jumps, 0);
  if (!sigsetjmp(target, 1))
    exit(raise(SIGUSR1) + 1);
  recover(0, 0);

  EXPECT(in_a(JUMP_WITHIN), 2);
  recover(0, 0);

  if (!sigsetjmp(target, 1))
    exit(in_a(RAISE));
  recover(ABANDONED, ABANDONED);

  // Out of two handlers, of which the outer has a call open.
  handle(SIGUSR2, jumps_from_callback, 0);
  if (!sigsetjmp(target, 1))
    exit(raise(SIGUSR2) + 1);
  recover(0, ABANDONED);

  pthread_t thread = start(spins, 0);
  await(&spinning, 1);
  pthread_kill(thread, SIGUSR1);
  join(thread);
  recover(ABANDONED, ABANDONED);

  EXPECT(join(start(ends, 0)), 7);
  recover(ABANDONED, ABANDONED);
}

int main(void) {
  round_of_each();
  struct usage before = measure_usage();
  for (int i = 0; i != 20; i++)
    round_of_each();
  expect_no_growth(before);
}
