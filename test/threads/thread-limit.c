// 2048 threads, the first included, can be in a compartment. Past that,
// pthread_create fails, and works again once some have ended.
// RUN: %passes %boxed -O2 %s
#include "team.h"

enum { LIMIT = 2048 };

LBOX_COMPARTMENT("a") static pthread_barrier_t barrier;
LBOX_COMPARTMENT("a") static _Thread_local long mine;

LBOX_ENTRY("a") void prepare(int count) {
  pthread_barrier_init(&barrier, NULL, count);
}

LBOX_ENTRY("a") long meet(long id) {
  mine = id;
  pthread_barrier_wait(&barrier);
  return mine;
}

static void *work(void *id) { return (void *)meet((long)id); }

int main(void) {
  static pthread_t threads[LIMIT];
  prepare(LIMIT);
  for (int i = 1; i != LIMIT; i++)
    threads[i] = start(work, i);
  EXPECT(pthread_create(&threads[0], NULL, work, NULL), EAGAIN);
  EXPECT(meet(0), 0);
  for (int i = 1; i != LIMIT; i++)
    EXPECT(join(threads[i]), i);

  prepare(1);
  EXPECT(join(start(work, 5)), 5);
}
