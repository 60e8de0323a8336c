// An entry learns who called it: directly, by way of the root, or from its own
// compartment.
// RUN: %passes %boxed -O0 -g %s
// RUN: %passes %boxed -O2 -g %s
// RUN: %passes %boxed -O2 -flto %s
// RUN: %boxed -c %s -o %t.o -DMISUSE -Xclang -verify -Wno-error
#include "check.h"

#define SERVER LBOX_ENTRY("s") LBOX_CALLERS("a", "b")

SERVER unsigned direct(void) { return lbox_caller(); }

SERVER LBOX_ON_FAULT(0) static unsigned relayed(const char *text LBOX_STRING) {
  static const void *const ways[] = {&&empty, &&full};
  goto *ways[!!*text];
empty:
  return 0;
full:
  return lbox_caller();
}

struct large {
  unsigned callers[8];
};

SERVER struct large nested(void (*back)(void)) {
  unsigned before = lbox_caller();
  back();
  return (struct large){{before, lbox_caller(), direct()}};
}

LBOX_CALLBACK("a", "b") unsigned upward(void) { return lbox_caller(); }
LBOX_CALLBACK("s", "a", "b") void call_again(void) {
  EXPECT(direct(), lbox_id("root"));
}

static void expect_caller(unsigned id) {
  EXPECT(direct(), id);
  EXPECT(relayed("text"), id);
  EXPECT(upward(), id);
  struct large l = nested(call_again);
  CHECK(l.callers[0] == id && l.callers[1] == id);
  EXPECT(l.callers[2], lbox_id("s"));
}

LBOX_ENTRY("a") void from_a(void) { expect_caller(lbox_id("a")); }
LBOX_ENTRY("b") void from_b(void) { expect_caller(lbox_id("b")); }

#ifdef MISUSE
// expected-error@+1 {{lbox_caller must be in the body of an entry}}
unsigned helper(void) { return lbox_caller(); }
// expected-error@+1 {{lbox_caller must be in the body of an entry}}
SERVER unsigned variadic(int n, ...) { return lbox_caller(); }
// expected-error@+1 {{lbox_id needs a string literal}}
unsigned named(const char *name) { return lbox_id(name); }
// expected-error@+1 {{'a b' cannot name a compartment}}
unsigned spaced(void) { return lbox_id("a b"); }
#endif

int main(void) {
  CHECK(lbox_id("a") != lbox_id("b") && lbox_id("absent") != lbox_id("root"));
  from_a();
  from_b();
  expect_caller(lbox_id("root"));
}
