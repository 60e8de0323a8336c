// Any thread may end the program, with others still inside, and the first
// thread may end before the rest. The compartment's exit handlers run once.
// RUN: %boxed -O2 %s -o %t && %run --cpus=4 %t 2>&1 | %match
// RUN: %plain -O2 %s -o %t && %run %t 2>&1 | %match
#include "child.h"
#include "team.h"

LBOX_COMPARTMENT("a") static int inside;

static void at_exit(void) { fputs("exit handler\n", stderr); }
LBOX_ENTRY("a") void prepare(void) { atexit(at_exit); }
LBOX_ENTRY("a") void hang(void) {
  for (arrive(&inside);;)
    usleep(100);
}
LBOX_ENTRY("a") int add(int a, int b) { return a + b; }

static void *hangs(void *unused) { return hang(), NULL; }
static void *exits(void *status) { exit((long)status); }
static void *outlives(void *first) {
  join(first);
  EXPECT(add(1, 2), 3);
  return NULL;
}
static void exits_from_handler(int signal) { exit(5); }

static void interrupt(pthread_t thread) {
  handle(SIGUSR1, exits_from_handler, 0);
  await(&inside, 1);
  pthread_kill(thread, SIGUSR1);
  join(thread);
}

int main(void) {
  CASE("others inside", prepare(), start(hangs, 0), await(&inside, 1), exit(3));
  // CHECK:      case: others inside
  // CHECK-NEXT: exit handler
  // CHECK-NEXT: end: status 3
  CASE("from a new thread", prepare(), start(exits, 4), hang());
  // CHECK-NEXT: case: from a new thread
  // CHECK-NEXT: exit handler
  // CHECK-NEXT: end: status 4
  CASE("from a handler", prepare(), interrupt(start(hangs, 0)));
  // CHECK-NEXT: case: from a handler
  // CHECK-NEXT: exit handler
  // CHECK-NEXT: end: status 5

  prepare();
  start(outlives, (long)pthread_self());
  pthread_exit(NULL);
  // CHECK-NEXT: exit handler
}
