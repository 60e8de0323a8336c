// A thread gets its stack and thread-local block in a compartment when it first
// enters, and gives them back when it ends.
// RUN: %passes %boxed -O2 %s
#include "team.h"
#include "usage.h"

enum { THREADS = 1000, AT_ONCE = 4, BLOCK = 64 << 10 };

LBOX_COMPARTMENT("a") static _Thread_local char block[BLOCK] = {1};
LBOX_COMPARTMENT("b") static _Thread_local int visits;

LBOX_ENTRY("b") LBOX_CALLERS("a") int visit(void) { return ++visits; }

LBOX_ENTRY("a") void use(char *bytes LBOX_INOUT(n), size_t n) {
  char local[4 * PAGE];
  memset(opaque(local), 1, sizeof local);
  CHECK(block[0] == 1 && block[BLOCK - 1] == 0);
  block[0] = block[BLOCK - 1] = 2;
  // The first way into b is from a sibling.
  EXPECT(visit(), 1);
}

static void *enters(void *id) {
  char bytes[2 * PAGE];
  use(opaque(bytes), sizeof bytes);
  if ((long)id % 2)
    pthread_exit(NULL);
  return NULL;
}

static int stage, waiting;
static void *enters_late(void *id) {
  arrive(&waiting);
  await(&stage, 1);
  enters(NULL);
  arrive(&waiting);
  await(&stage, 2);
  return NULL;
}

static void is_lazy(void) {
  enum { IDLE = 32 };
  pthread_t threads[IDLE];
  for (int i = 0; i != IDLE; i++)
    threads[i] = start(enters_late, i);
  await(&waiting, IDLE);
  long idle = measure_usage().mappings;
  arrive(&stage);
  await(&waiting, 2 * IDLE);
  long entered = measure_usage().mappings;
  arrive(&stage);
  for (int i = 0; i != IDLE; i++)
    join(threads[i]);
  // Each thread has a stack in each of two compartments, between guards.
  CHECK(entered - idle >= 2 * 2 * IDLE);
  CHECK(measure_usage().mappings < idle);
}

int main(void) {
  is_lazy();
  struct usage before = measure_usage();
  for (int i = 0; i != THREADS / AT_ONCE; i++)
    run_team(AT_ONCE, enters);
  expect_no_growth(before);
}
