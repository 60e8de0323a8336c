// Exactly the members of a shared variable reach it, and a reset leaves it.
// RUN: %passes %boxed -O0 %s
// RUN: %passes %boxed -O2 %s
// RUN: %passes %boxed -O2 -flto -Wl,--gc-sections,--icf=all %s
// RUN: %passes %boxed %cxx -O2 -xc++ %s
#include "probe.h"
#include "recovery.h"

LBOX_SHARED("a", "b") int ab = 1;
LBOX_SHARED("c", "b", "root") static int bc;
LBOX_SHARED("a", "b", "c") const char *greeting = "hello";
LBOX_SHARED("b", "a", "absent") int *to_ab = &ab;
LBOX_SHARED("a") int only_a;
LBOX_SHARED("a", "c") static const int table[] = {4, 5};

#define MEMBER(name)                                                           \
  LBOX_ENTRY(#name) bool name##_reads(uintptr_t at) { return can_read(at); }   \
  LBOX_ENTRY(#name) LBOX_ON_FAULT(-1) int name##_loads(uintptr_t at) {         \
    return *(int *)at;                                                         \
  }
MEMBER(a)
MEMBER(b)
MEMBER(c)
MEMBER(d)

LBOX_ENTRY("b") LBOX_CALLERS("a") int double_it(int *number) {
  bc++;
  return *number *= 2;
}

LBOX_ENTRY("a") int from_a(int i) {
  ab += table[i] + only_a;
  return double_it(to_ab) + ab + (int)strlen(greeting);
}

LBOX_ENTRY("c") int from_c(void) { return bc; }

static void expect_reach(const void *address, const char *names) {
  bool (*const reads[])(uintptr_t) = {a_reads, b_reads, c_reads, d_reads};
  for (size_t i = 0; i != COUNT(reads); i++) {
    const char name[] = {(char)('a' + i), 0};
    EXPECT(reads[i]((uintptr_t)address), !!strchr(names, *name));
    EXPECT(reaches(name, (uintptr_t)address), !!strchr(names, *name));
  }
}

int main(void) {
  EXPECT(from_a(1), 12 + 12 + 5);
  CHECK(ab == 12 && from_c() == 1);
  expect_reach(&ab, "ab");
  expect_reach(&bc, "bc");
  expect_reach(&to_ab, "ab");
  expect_reach(&greeting, "abc");
  expect_reach(greeting, "abc");
  expect_reach(&only_a, "a");
  expect_reach(table, "ac");

  EXPECT(c_loads((uintptr_t)&ab), -1);
  RECOVER("c", LBOX_FAULT_LABEL);
  EXPECT(lbox_reset(lbox_find("a")) | lbox_reset(lbox_find("b")), 0);
  CHECK(a_loads((uintptr_t)&ab) == 12 && from_c() == 1);
}
