// Deadlines and signals land all over calls that nest, copy and hold handles.
// Each call still ends in its fault value, and a reset puts everything right.
// RUN: %passes %boxed -O0 %s
// RUN: %passes %boxed -O2 %s
#include "recovery.h"
#include "team.h"
#include <sys/time.h>

enum { ROUNDS = 250, FAILED = -1 };

LBOX_ENTRY("b") LBOX_CALLERS("a") LBOX_ON_FAULT(FAILED) long direct(long x) {
  return x + 1;
}
LBOX_ENTRY("b")
LBOX_CALLERS("a") LBOX_ON_FAULT(FAILED) int copied(long *x LBOX_INOUT(1)) {
  return ++*x, 0;
}
LBOX_ENTRY("a") LBOX_ON_FAULT(FAILED) long inner(const long *x LBOX_IN(1)) {
  return direct(*x);
}
LBOX_CALLBACK("a") void callback(long *context LBOX_HANDLE) {
  long result = inner(context);
  CHECK(result == *context + 1 || result == FAILED);
}

LBOX_ENTRY("a") LBOX_ON_FAULT(FAILED) int hangs(long *context LBOX_HANDLE) {
  for (long x = 0;; x = direct(x)) {
    callback(context);
    copied(&x);
  }
}

static volatile int signals_left;

static void arm(void) {
  if (signals_left-- > 0)
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {0, 150}}, NULL);
}

static void handler(int signal) {
  callback(&(long){5});
  arm();
}

int main(void) {
  sigset_t alarm;
  sigemptyset(&alarm);
  sigaddset(&alarm, SIGALRM);
  handle(SIGALRM, handler, SA_RESTART);
  for (long i = 0; i != ROUNDS; i++) {
    EXPECT(lbox_set_deadline(lbox_find("a"), 100000 + 1999 * i), 0);
    signals_left = i % 4;
    arm();
    sigprocmask(SIG_UNBLOCK, &alarm, NULL);
    EXPECT(hangs(&i), FAILED);
    sigprocmask(SIG_BLOCK, &alarm, NULL);
    RECOVER("a", LBOX_FAULT_DEADLINE);
    if (fault_of("b"))
      RECOVER("b", LBOX_FAULT_ABANDONED);
    EXPECT(inner(&i), i + 1);
  }
}
