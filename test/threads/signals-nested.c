// A handler interrupts a compartment and enters it, three deep. A fourth signal
// waits until a handler returns.
// RUN: %passes %boxed -O0 %s
// RUN: %passes %boxed -O2 %s
#include "recovery.h"
#include "team.h"
#include <sys/time.h>

enum { MAX_DEPTH = 3, LEVELS = 5 };

static volatile int depth, deepest, next_level;
LBOX_COMPARTMENT("a") static int entered;

LBOX_CALLBACK("a") void alarm_soon(void) {
  setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {0, 1000}}, NULL);
}
LBOX_CALLBACK("a") bool is_pending(void) {
  sigset_t set;
  sigpending(&set);
  return sigismember(&set, SIGALRM);
}

LBOX_ENTRY("a") int level(int n, char *mark LBOX_INOUT(1)) {
  char local[64];
  memset(opaque(local), n, sizeof local);
  arrive(&entered);
  if (n + 1 != LEVELS) {
    alarm_soon();
    while (!has_reached(&entered, n + 2) && !(n == MAX_DEPTH && is_pending()))
      continue;
  }
  CHECK(is_filled(local, n, sizeof local));
  return (*mark)++;
}

static void enter(void) {
  int n = next_level++;
  char mark = n;
  EXPECT(level(n, &mark), n);
  EXPECT(mark, n + 1);
}

static void handler(int signal) {
  if (++depth > deepest)
    deepest = depth;
  enter();
  depth--;
}

static void *work(void *unused) {
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, NULL);
  deepest = next_level = entered = 0;
  enter();
  EXPECT(entered, LEVELS);
  EXPECT(deepest, MAX_DEPTH);
  return NULL;
}

int main(void) {
  handle(SIGALRM, handler, SA_NODEFER);
  work(NULL);
  RECOVER("a", 0);

  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, NULL);
  join(start(work, 0));
  RECOVER("a", 0);
}
