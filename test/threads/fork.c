// A child keeps its compartments and the calls open on the thread that forked.
// It can reset one that other threads were in, since they are gone.
// RUN: %passes %boxed -O0 %s
// RUN: %parallel %passes %boxed -O2 %s
#include "child.h"
#include "recovery.h"
#include "team.h"

enum { THREADS = 3 };

LBOX_COMPARTMENT("a") static int counter;
LBOX_COMPARTMENT("b") static int inside, released;

LBOX_CALLBACK("a") int forks(void) { return fork(); }
LBOX_ENTRY("a") int through_a(int *out LBOX_OUT(1)) {
  int child = forks();
  *out = ++counter;
  return child;
}
LBOX_ENTRY("a") LBOX_ON_FAULT(-1) int peek(uintptr_t at) {
  return *(volatile char *)at;
}
LBOX_ENTRY("a") LBOX_ON_FAULT(-1) int hangs(void) {
  for (;;)
    opaque(NULL);
}

LBOX_ENTRY("b") LBOX_ON_FAULT(-1) int allocates(void) {
  free(opaque(malloc(MIB)));
  return 1;
}
LBOX_ENTRY("b") void stay(void) {
  arrive(&inside);
  while (!has_reached(&released, 1))
    allocates();
}

static void *stays(void *unused) { return stay(), NULL; }
static void *visits(void *unused) { return (void *)(long)allocates(); }

static void in_child(void) {
  EXPECT(peek((uintptr_t)in_child), -1);
  RECOVER("a", LBOX_FAULT_LABEL);
  EXPECT(lbox_set_deadline(lbox_find("a"), 1000000), 0);
  EXPECT(hangs(), -1);
  RECOVER("a", LBOX_FAULT_DEADLINE);

  EXPECT(lbox_reset(lbox_find("b")), 0);
  EXPECT(allocates(), 1);
  EXPECT(join(start(visits, 0)), 1);
  exit(5);
}

static void *fork_often(void *unused) {
  // The child inherits none of its parent's timers.
  EXPECT(lbox_set_deadline(lbox_find("a"), UINT64_MAX / 4), 0);
  for (int i = 0; i != 5; i++) {
    int before = counter, out;
    pid_t child = through_a(&out);
    EXPECT(out, before + 1);
    if (!child)
      in_child();
    EXPECT(wait_for(child), 5);
    EXPECT(counter, before + 1);
  }
  return NULL;
}

int main(void) {
  pthread_t threads[THREADS];
  for (int i = 0; i != THREADS; i++)
    threads[i] = start(stays, 0);
  await(&inside, THREADS);
  fork_often(NULL);
  join(start(fork_often, 0));

  // A child that only exits must not wait for a lock of a thread that is gone.
  for (int i = 0; i != 20; i++) {
    pid_t child = fork();
    if (!child)
      exit(6);
    EXPECT(wait_for(child), 6);
  }

  arrive(&released);
  for (int i = 0; i != THREADS; i++)
    join(threads[i]);
  RECOVER("a", 0);
  RECOVER("b", 0);
}
