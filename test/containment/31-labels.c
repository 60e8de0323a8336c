// No compartment dominates another, even when there are as many as the labels
// allow.
// RUN: %compile
// RUN: %run-with threaded
#include "harness.h"

// With box and peer these make 252.
#define TIMES_5(X, p) X(p##0) X(p##1) X(p##2) X(p##3) X(p##4)
#define TIMES_10(X, p) TIMES_5(X, p##0) TIMES_5(X, p##1)
#define TIMES_20(X, p) TIMES_10(X, p##0) TIMES_10(X, p##1)
#define TIMES_50(X, p) TIMES_20(X, p##0) TIMES_20(X, p##1) TIMES_10(X, p##2)
#define TIMES_100(X, p) TIMES_50(X, p##0) TIMES_50(X, p##1)
#define TIMES_250(X) TIMES_100(X, a) TIMES_100(X, b) TIMES_50(X, c)
#define ALL(X) TIMES_250(X) X(box) X(peer)

// The kernel tries the compartment's label on the address, with no fault.
#define DEFINE(name)                                                           \
  LBOX_COMPARTMENT(#name) long name##_word = SECRET;                           \
  LBOX_ENTRY(#name) bool name##_overwrites(uintptr_t address) {                \
    return syscall(SYS_getrandom, address, sizeof(long), 0) > 0;               \
  }
ALL(DEFINE)

#define ROW(name) {&name##_word, name##_overwrites},
static const struct compartment {
  long *word;
  bool (*overwrites)(uintptr_t);
} all[] = {ALL(ROW)};
_Static_assert(COUNT(all) == 252, "every label is in use");

static void each_at_each(void) {
  for (const struct compartment *c = all; c != all + COUNT(all); c++) {
    REQUIRE(c->overwrites((uintptr_t)c->word));
    watch(c->word, 1);
  }
  for (const struct compartment *c = all; c != all + COUNT(all); c++)
    for (const struct compartment *d = all; d != all + COUNT(all); d++)
      breach_if(c != d && c->overwrites((uintptr_t)d->word),
                "one dominates another");
}

// One compartment's variables get a label that another dominates too.
static void lift_one_pair(void) {
  uintptr_t page = page_of((uintptr_t)&c201_word);
  relabel((struct extent){page, page + PAGE},
          LBOX_MEET(find_label("c201"), find_label("c200")));
}

void attempts(void) {
  attempt("all pairs", each_at_each, FINISHED, lift_one_pair);
}
