// Signals land all over threads that cross gates without pause, and the handler
// enters the same compartments. Neither disturbs the other.
// RUN: %passes %boxed -O0 %s
// RUN: %parallel %passes %boxed -O2 %s
// RUN: %passes %plain -O2 %s
#include "team.h"
#include <time.h>

enum { THREADS = 3, SIGNALS = 600 };

static _Thread_local long identity;
static _Thread_local volatile int handled;

LBOX_CALLBACK("b") long from_root(long *context LBOX_HANDLE) {
  return *context + identity;
}
LBOX_CALLBACK("b") long who(void) { return identity; }
LBOX_ENTRY("b") LBOX_CALLERS("a") double halve(double x) { return x / 2; }
LBOX_ENTRY("b") LBOX_CALLERS("a") long load(const long *x LBOX_IN(1)) {
  return *x + who();
}
LBOX_ENTRY("b") long unwrap(long *context LBOX_HANDLE) {
  return from_root(context);
}
LBOX_ENTRY("a") void compute(long *x LBOX_INOUT(1)) {
  *x = load(x) + (long)halve(2.0 * *x);
}

static void cross(long seed) {
  long x = seed;
  compute(&x);
  EXPECT(x, 2 * seed + identity);
  EXPECT(unwrap(&seed), seed + identity);
}

static _Thread_local timer_t timer;

// The next signal is set by this one, so that the thread always gets to run.
static void arm(void) {
  struct itimerspec when = {.it_value = {0, 100000 + handled % 64 * 1000}};
  EXPECT(timer_settime(timer, 0, &when, NULL), 0);
}

static void handler(int signal) {
  cross(-handled);
  if (++handled != SIGNALS)
    arm();
}

static void *work(void *id) {
  identity = 1000 * (long)id;
  struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID,
                           .sigev_signo = SIGUSR1};
  event.sigev_notify_thread_id = gettid();
  EXPECT(timer_create(CLOCK_MONOTONIC, &event, &timer), 0);
  arm();
  for (long i = 0; handled != SIGNALS; i++)
    cross(i);
  return NULL;
}

int main(void) {
  handle(SIGUSR1, handler, 0);
  run_team(THREADS, work);
}
