// A call that would never return ends at its deadline, whatever it is doing.
// RUN: %passes %boxed -O0 %s
// RUN: %passes %boxed -O2 %s
// RUN: %passes %boxed -O2 -flto %threaded %s
#include "recovery.h"
#include <sched.h>
#include <semaphore.h>

#define MILLISECOND 1000000UL
#define HOUR (3600000 * MILLISECOND)

enum habit {
  SPINS,
  SLEEPS,
  WAITS,
  YIELDS,
  ALLOCATES,
  CALLS_BACK,
  CALLS_B,
  ALL
};

static int entered, left;
LBOX_CALLBACK("a") void callback(void) {
  entered++;
  usleep(300);
  left++;
}
LBOX_ENTRY("b") LBOX_CALLERS("a") int in_b(int x) { return x + 1; }

NOINLINE static void linger(enum habit h) {
  sem_t never;
  sem_init(&never, 0, 0);
  if (h == SLEEPS)
    sleep(100000);
  else if (h == WAITS)
    sem_wait(&never);
  else if (h == YIELDS)
    sched_yield();
  else if (h == ALLOCATES)
    free(opaque(malloc(MIB)));
  else if (h == CALLS_BACK)
    callback();
  else if (h == CALLS_B)
    in_b(h);
}

LBOX_ENTRY("a") LBOX_CALLERS("b") LBOX_ON_FAULT(-1) int hangs(enum habit h) {
  for (;;)
    linger(h);
}
LBOX_ENTRY("b") int through_b(void) { return hangs(SPINS) - 1; }

LBOX_ENTRY("a") LBOX_ON_FAULT(-1) int naps(int microseconds) {
  return usleep(microseconds);
}
LBOX_ENTRY("b") LBOX_ON_FAULT(-1) int b_naps(int microseconds) {
  return usleep(microseconds);
}

static void expires(lbox_t a) {
  for (enum habit h = 0; h != ALL; h++)
    for (int i = 0; i != 5; i++) {
      EXPECT(lbox_set_deadline(a, 1 + i * MILLISECOND), 0);
      EXPECT(hangs(h), -1);
      RECOVER("a", LBOX_FAULT_DEADLINE);
      // The root's own code is never cut short.
      EXPECT(left, entered);
      if (fault_of("b") && h == CALLS_B)
        RECOVER("b", LBOX_FAULT_ABANDONED);
      EXPECT(in_b(1), 2);
    }

  EXPECT(lbox_set_deadline(a, MILLISECOND), 0);
  EXPECT(through_b(), -2);
  RECOVER("a", LBOX_FAULT_DEADLINE);
  // The fault lifted the deadline.
  EXPECT(naps(20000), 0);
}

static void spares(lbox_t a) {
  EXPECT(lbox_set_deadline(a, HOUR), 0);
  EXPECT(naps(5000), 0);
  EXPECT(lbox_set_deadline(a, UINT64_MAX), 0);
  EXPECT(naps(5000), 0);
  EXPECT(lbox_set_deadline(a, MILLISECOND), 0);
  EXPECT(lbox_set_deadline(a, 0), 0);
  EXPECT(naps(20000), 0);

  // It passes while no call is open, and the next call meets it.
  EXPECT(lbox_set_deadline(a, MILLISECOND), 0);
  b_naps(20000);
  usleep(20000);
  EXPECT(fault_of("a"), 0);
  EXPECT(hangs(SPINS), -1);
  RECOVER("a", LBOX_FAULT_DEADLINE);
}

int main(void) {
  lbox_t a = lbox_find("a");
  expires(a);
  spares(a);

  // Each compartment has its own.
  EXPECT(lbox_set_deadline(a, MILLISECOND), 0);
  EXPECT(lbox_set_deadline(lbox_find("b"), HOUR), 0);
  EXPECT(hangs(SPINS), -1);
  EXPECT(b_naps(5000), 0);

  EXPECT_ERROR(lbox_set_deadline(NULL, 1), EINVAL);
  EXPECT_ERROR(lbox_set_deadline(lbox_find("root"), 1), EINVAL);
}
