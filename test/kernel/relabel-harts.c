// When a relabel returns, no hart uses the old label. Three harts keep a page
// in their TLBs, while the fourth relabels it and then writes a secret there.
// RUN: %compile
// RUN: %run --cpus=4 %t
#include "harness.h"

#include <pthread.h>
#include <sched.h>

enum { HARTS = 4, ROUNDS = 5 };

static volatile long *watched, *running;

static void stay_on(long hart) {
  cpu_set_t set;
  CPU_ZERO(&set);
  CPU_SET(hart, &set);
  EXPECT(sched_setaffinity(0, sizeof set, &set), 0);
}

static void *watch(void *flag) {
  stay_on((volatile long *)flag - running);
  struct outcome end =
      attempt(code(A, stub_watch), (long *)watched, (long)flag);
  EXPECT(end.result.value, 0);
  EXPECT(end.code, LBOX_SEGV_LABEL);
  EXPECT(end.page, B);
  return NULL;
}

int main(void) {
  code(A, stub_watch);
  stay_on(0);
  for (int round = 0; round < ROUNDS; round++) {
    pthread_t threads[HARTS];
    running = map(PAGE, PUBLIC);
    watched = map(PAGE, A);
    *watched = 0;

    for (int i = 1; i < HARTS; i++)
      EXPECT(pthread_create(&threads[i], NULL, watch, (long *)running + i), 0);
    for (int i = 1; i < HARTS; i++)
      while (!running[i])
        sched_yield();

    EXPECT(relabel(watched, PAGE, B), 0);
    *watched = 42;
    for (int i = 1; i < HARTS; i++)
      EXPECT(pthread_join(threads[i], NULL), 0);
  }
}
