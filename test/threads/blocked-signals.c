// A thread that blocks every signal can still enter a compartment for the first
// time, recover from a fault and meet a deadline. Its mask stays as it was.
// RUN: %passes %boxed -O0 %s
// RUN: %parallel %passes %boxed -O2 %s
#include "recovery.h"
#include "team.h"

LBOX_CALLBACK("a") static int twice(int x) { return 2 * x; }
LBOX_ENTRY("b") LBOX_CALLERS("a") int negate(int x) { return -x; }

NOINLINE static int jump_to(int (*f)(int), int x) { return f(x); }
struct table {
  int (*f)(int);
};
LBOX_ENTRY("a") int apply(struct table *table, int x) {
  return negate(jump_to(table->f, x));
}

LBOX_ENTRY("a") LBOX_ON_FAULT(-1) int misbehave(int kind) {
  if (kind == LBOX_FAULT_MEMORY)
    crash();
  if (kind == LBOX_FAULT_INSTRUCTION)
    __builtin_trap();
  for (;;)
    opaque(NULL);
}

static void *work(void *unused) {
  lbox_t a = lbox_find("a");
  struct table *table = lbox_alloc(a, sizeof *table);
  table->f = twice;
  EXPECT(apply(table, 4), -8);

  EXPECT(misbehave(LBOX_FAULT_MEMORY), -1);
  RECOVER("a", LBOX_FAULT_MEMORY);
  EXPECT(misbehave(LBOX_FAULT_INSTRUCTION), -1);
  RECOVER("a", LBOX_FAULT_INSTRUCTION);
  EXPECT(lbox_set_deadline(a, 1000000), 0);
  EXPECT(misbehave(LBOX_FAULT_DEADLINE), -1);
  RECOVER("a", LBOX_FAULT_DEADLINE);

  CHECK(is_blocked(SIGUSR1) && is_blocked(SIGTERM) && is_blocked(SIGALRM));
  return NULL;
}

static void handler(int signal) { work(NULL); }

int main(void) {
  sigset_t all, old;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &old);
  join(start(work, 0));
  work(NULL);
  pthread_sigmask(SIG_SETMASK, &old, NULL);

  struct sigaction action = {.sa_handler = handler, .sa_mask = all};
  sigaction(SIGUSR1, &action, NULL);
  raise(SIGUSR1);
  CHECK(!is_blocked(SIGUSR1));
}
