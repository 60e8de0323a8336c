// A callee calls back by name, by pointer, later, and as a tail call.
// RUN: %each-way %passes %boxed -O0 %s
// RUN: %each-way %passes %boxed -O2 %s
// RUN: %each-way %passes %boxed -O2 -flto %s
// RUN: %passes %plain -O2 %s
#include "directions.h"

typedef int (*step_t)(int);
#define FLAG ((step_t)-1)

CALLED_BACK static int twice(int x) { return 2 * x; }
CALLED_BACK int negate(int x) { return -x; }
CALLED_BACK static double measure(const char *text LBOX_STRING, float scale,
                                  int *length LBOX_OUT(1)) {
  *length = strlen(text);
  return scale * *length;
}

CALLEE int by_name(int x) { return twice(x) + negate(1); }
CALLEE int by_pointer(step_t step, int x) { return step(step(x)) + 1; }
CALLEE int in_tail(step_t step, int x) { return step(x); }

NOINLINE static int jump_to(step_t step, int x) { return step(x); }
CALLEE int in_tail_of_helper(step_t step, int x) {
  return jump_to(step, x) + 1;
}

CALLEE double with_contracts(double (*f)(const char *, float, int *)) {
  int length = 0;
  double size = f("four", 1.5F, &length);
  return size + length;
}

#if WAY != UP
LBOX_COMPARTMENT("b")
#endif
static step_t kept;
CALLEE bool keep(step_t step) {
  bool is_same = step == kept;
  kept = step;
  return is_same;
}
CALLEE int call_kept(int x) { return kept(x); }
CALLEE step_t give_back(void) { return kept; }
CALLEE bool is_twice(step_t step) { return step == twice; }
CALLEE intptr_t value_of(step_t step) { return (intptr_t)step; }

CALLEE int square(int x) { return x * x; }
CALLEE step_t own_entry(void) { return square; }

static void calls(void) {
  EXPECT(by_name(4), 7);
  EXPECT(by_pointer(twice, 4), 17);
  EXPECT(by_pointer(negate, 4), 5);
  EXPECT(in_tail(twice, 4), 8);
  EXPECT(in_tail_of_helper(twice, 4), 9);
  CHECK(with_contracts(measure) == 10);
}

static void identity(void) {
  CHECK(!keep(twice));
  CHECK(keep(twice));
  EXPECT(call_kept(21), 42);
  EXPECT(give_back(), twice);
  CHECK(!keep(negate));
  EXPECT(give_back()(3), -3);
  CHECK(is_twice(twice));
  CHECK(!is_twice(negate));
}

static void flags(void) {
  EXPECT(value_of(NULL), 0);
  EXPECT(value_of(FLAG), -1);
  keep(NULL);
  EXPECT(give_back(), NULL);
  keep(FLAG);
  EXPECT(give_back(), FLAG);
}

static void pointers_to_entries(void) {
  step_t volatile step = square;
  EXPECT(step(5), 25);
  EXPECT(jump_to(step, 6), 36);
  EXPECT(own_entry(), square);
  EXPECT(own_entry()(7), 49);
  EXPECT(by_pointer(square, 2), 17);
}

CALLER void run(void) {
  calls();
  identity();
  flags();
  pointers_to_entries();
}

int main(void) { run(); }
