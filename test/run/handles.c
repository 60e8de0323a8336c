// A pointer marked LBOX_HANDLE is opaque to the other side, comes back as it
// was, and is valid until the call returns.
// RUN: %passes %boxed -O0 %s
// RUN: %passes %boxed -O2 %s
// RUN: %passes %boxed -O0 -DWAY=SIDEWAYS %s
// RUN: %passes %boxed -O2 -flto %threaded -DWAY=SIDEWAYS %s
// RUN: %passes %plain -O2 %s
#include "directions.h"
#include "usage.h"

struct tally {
  long total;
};
typedef void (*visit_t)(void *, int);

CALLED_BACK void add(void *context LBOX_HANDLE, int amount) {
  ((struct tally *)context)->total += amount;
}
CALLED_BACK bool is_null(void *context LBOX_HANDLE) { return !context; }

CALLEE void each(int n, visit_t visit, void *context LBOX_HANDLE) {
  for (int i = 1; i <= n; i++)
    visit(context, i);
}

CALLEE void both(struct tally *x LBOX_HANDLE, struct tally *y LBOX_HANDLE) {
  CHECK(x != y);
  add(x, 1);
  add(y, 20);
}

CALLEE bool stays_null(void *context LBOX_HANDLE) {
  return !context && is_null(context);
}

CALLEE uintptr_t value_of(void *context LBOX_HANDLE) {
  return (uintptr_t)context;
}

// Each level's handle outlives those of the levels within it.
CALLEE void descend(void *context LBOX_HANDLE, int depth);
CALLED_BACK void again(int depth) {
  struct tally tally = {0};
  descend(&tally, depth);
  EXPECT(tally.total, depth);
}
void descend(void *context, int depth) {
  if (depth)
    again(depth - 1);
  add(context, depth);
}

CALLER void run(void) {
  struct tally x = {0}, y = {0};
  each(10, add, &x);
  EXPECT(x.total, 55);
  both(&x, &y);
  EXPECT(x.total, 56);
  EXPECT(y.total, 20);
  CHECK(stays_null(NULL));
  EXPECT(value_of(&x) != (uintptr_t)&x, BOXED);
  again(300);
}

CALLER void repeat(void) {
  struct tally x = {0};
  for (int i = 0; i != 100000; i++)
    each(1, add, &x);
  EXPECT(x.total, 100000);
}

int main(void) {
  run();
  struct usage before = measure_usage();
  repeat();
  expect_no_growth(before);
}
