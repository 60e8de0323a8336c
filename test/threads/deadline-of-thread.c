// A deadline is one thread's. When it is met, the fault is the compartment's.
// RUN: %parallel %passes %boxed -O2 %s
#include "recovery.h"
#include "team.h"

LBOX_COMPARTMENT("a") static int inside;

LBOX_ENTRY("a") LBOX_ON_FAULT(-1) int hangs(void) {
  for (arrive(&inside);;)
    sleep(100000);
}

static void *hangs_without_deadline(void *unused) {
  return (void *)(long)hangs();
}

static void *sets_and_ends(void *unused) {
  EXPECT(lbox_set_deadline(lbox_find("a"), 1000000), 0);
  return NULL;
}

int main(void) {
  join(start(sets_and_ends, 0));
  pthread_t thread = start(hangs_without_deadline, 0);
  await(&inside, 1);
  EXPECT(lbox_set_deadline(lbox_find("a"), 1000000), 0);
  usleep(30000);
  EXPECT(fault_of("a"), 0);

  EXPECT(hangs(), -1);
  EXPECT(join(thread), -1);
  RECOVER("a", LBOX_FAULT_DEADLINE);
}
