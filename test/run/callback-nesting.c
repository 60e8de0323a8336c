// Calls nest 500 deep round the root and two compartments. Each level keeps its
// locals and its copied buffer, and the stacks end where they began.
// RUN: %passes %boxed -O0 %s
// RUN: %passes %boxed -O2 %s
// RUN: %passes %boxed -O2 -flto %s
// RUN: %passes %plain -O2 %s
#include "check.h"

enum { DEPTH = 500, SIZE = 24 };

#define LEVEL(next)                                                            \
  CHECK(is_filled(mine, depth, SIZE));                                         \
  if (depth == DEPTH) {                                                        \
    memset(mine, ~depth, SIZE);                                                \
    return depth;                                                              \
  }                                                                            \
  char theirs[SIZE];                                                           \
  memset(theirs, depth + 1, SIZE);                                             \
  double sum = depth + next(theirs, depth + 1);                                \
  CHECK(is_filled(theirs, ~(depth + 1), SIZE));                                \
  CHECK(is_filled(mine, depth, SIZE));                                         \
  memset(mine, ~depth, SIZE);                                                  \
  return sum

LBOX_CALLBACK("b") double in_root(char *mine LBOX_INOUT(SIZE), int depth);

LBOX_ENTRY("a")
LBOX_CALLERS("b") double in_a(char *mine LBOX_INOUT(SIZE), int depth);

LBOX_ENTRY("b")
LBOX_CALLERS("a") double in_b(char *mine LBOX_INOUT(SIZE), int depth) {
  LEVEL((depth % 7 < 3 ? in_a : in_root));
}

double in_a(char *mine, int depth) { LEVEL(in_b); }
double in_root(char *mine, int depth) { LEVEL((depth % 2 ? in_a : in_b)); }

// Only registers cross here, so the siblings call each other directly.
LBOX_ENTRY("b") LBOX_CALLERS("a") long pong(long depth);
LBOX_ENTRY("a") LBOX_CALLERS("b") long ping(long depth) {
  return depth ? 3 * pong(depth - 1) % 1009 + depth : 1;
}
long pong(long depth) { return depth ? 3 * ping(depth - 1) % 1009 + depth : 1; }

LBOX_ENTRY("a") uintptr_t stack_of_a(void) {
  return (uintptr_t)__builtin_frame_address(0);
}
LBOX_ENTRY("a") uintptr_t copy_in_a(const char *text LBOX_STRING) {
  return (uintptr_t)text;
}

int main(void) {
  const char *text = "text";
  uintptr_t stack = stack_of_a(), copy = copy_in_a(text);
  char bytes[SIZE] = {0};
  EXPECT(in_root(bytes, 0), DEPTH * (DEPTH + 1) / 2);

  long wanted = 1;
  for (long depth = 1; depth <= DEPTH; depth++)
    wanted = 3 * wanted % 1009 + depth;
  EXPECT(ping(DEPTH), wanted);

  EXPECT(stack_of_a(), stack);
  EXPECT(copy_in_a(text), copy);
}
