// A struct may be a fault value: in integer or floating-point registers, in
// both, or in memory.
// RUN: %passes %boxed -O0 %s
// RUN: %passes %boxed -O2 %s
#include "recovery.h"

#define RESULT(name, first_type, second_type)                                  \
  struct name {                                                                \
    first_type first;                                                          \
    second_type second;                                                        \
  };                                                                           \
  LBOX_ENTRY("a")                                                              \
  LBOX_CALLERS("b")                                                            \
  LBOX_ON_FAULT((struct name){-1, 2}) struct name name(bool fails) {           \
    if (fails)                                                                 \
      crash();                                                                 \
    return (struct name){3, 4};                                                \
  }                                                                            \
  static void try_##name(void) {                                               \
    struct name good = name(false), bad = name(true);                          \
    CHECK(good.first == 3 && good.second == 4);                                \
    CHECK(bad.first == -1 && bad.second == 2);                                 \
  }                                                                            \
  LBOX_ENTRY("b") void sibling_##name(void) { try_##name(); }

RESULT(small, short, char)
RESULT(pair, long, long)
RESULT(reals, float, double)
RESULT(mixed, double, int)
RESULT(large, __int128, long)

#define TRY(name)                                                              \
  (try_##name(), RECOVER("a", LBOX_FAULT_MEMORY), sibling_##name(),            \
   RECOVER("a", LBOX_FAULT_MEMORY))

int main(void) {
  TRY(small);
  TRY(pair);
  TRY(reals);
  TRY(mixed);
  TRY(large);
}
