// One thread's fault ends the call of every thread in the compartment, whether
// it is running, blocked in a system call or away in a callback.
// RUN: %passes %boxed -O0 %s
// RUN: %parallel %passes %boxed -O2 %s
#include "recovery.h"
#include "team.h"
#include "usage.h"
#include <semaphore.h>

enum habit { SPINS, SLEEPS, WAITS, ALLOCATES, CALLS, IS_AWAY, FROM_B, HABITS };

LBOX_COMPARTMENT("a") static int inside;
static int away, released, ended;

LBOX_CALLBACK("a") void callback(bool stays) {
  if (!stays)
    return;
  arrive(&away);
  await(&released, 1);
}

LBOX_ENTRY("a") LBOX_CALLERS("b") LBOX_ON_FAULT(-1) int hangs(enum habit h) {
  sem_t never;
  sem_init(&never, 0, 0);
  arrive(&inside);
  for (;; opaque(NULL))
    if (h == SLEEPS)
      sleep(100000);
    else if (h == WAITS)
      sem_wait(&never);
    else if (h == ALLOCATES)
      free(opaque(malloc(MIB)));
    else if (h == CALLS || h == IS_AWAY)
      callback(h == IS_AWAY);
}
LBOX_ENTRY("b") int through_b(void) { return hangs(WAITS); }
LBOX_ENTRY("a") LBOX_ON_FAULT(-2) int fails(bool aborts) {
  aborts ? abort() : crash();
  return 0;
}

static void *work(void *habit) {
  EXPECT((long)habit == FROM_B ? through_b() : hangs((long)habit), -1);
  arrive(&ended);
  return NULL;
}

static void one_round(bool aborts) {
  pthread_t threads[HABITS];
  away = released = ended = 0;
  for (int i = 0; i != HABITS; i++)
    threads[i] = start(work, i);
  await(&inside, HABITS);
  await(&away, 1);
  EXPECT_ERROR(lbox_reset(lbox_find("a")), EBUSY);

  EXPECT(fails(aborts), -2);
  await(&ended, HABITS - 1);
  EXPECT_ERROR(lbox_reset(lbox_find("a")), EBUSY);
  // A thread that has never been inside is turned away too.
  join(start(work, SPINS));
  arrive(&released);
  for (int i = 0; i != HABITS; i++)
    join(threads[i]);
  EXPECT(fault_of("b"), 0);
  RECOVER("a", aborts ? LBOX_FAULT_EXIT : LBOX_FAULT_MEMORY);
}

int main(void) {
  one_round(false);
  struct usage before = measure_usage();
  for (int i = 0; i != 2; i++)
    one_round(i % 2);
  expect_no_growth(before);
}
