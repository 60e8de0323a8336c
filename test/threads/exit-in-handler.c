// A thread that ends inside a handler leaves nothing behind.
// RUN: %passes %boxed -O2 %s
// RUN: %passes %plain -O2 %s
#include "team.h"
#include "usage.h"

LBOX_ENTRY("a") long add(long a, long b) { return a + b; }

static void ends(int signal) { pthread_exit((void *)add(3, 4)); }
static void *work(void *unused) { return raise(SIGUSR1), NULL; }

static void rounds(int count) {
  while (count--)
    EXPECT(join(start(work, 0)), 7);
}

int main(void) {
  handle(SIGUSR1, ends, 0);
  rounds(5);
  struct usage before = measure_usage();
  rounds(100);
  expect_no_growth(before);
}
