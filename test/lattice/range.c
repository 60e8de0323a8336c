// A gate takes each value of a range, and refuses the next on either side.
// RUN: %each-way %passes %boxed -O2 %s
// RUN: %passes %boxed -O0 %s -DWAY=3
// RUN: %boxed -fsyntax-only %s -DMISUSE -Xclang -verify
#include "child.h"
#include "directions.h"
#include "recovery.h"

enum { SLOTS = 4 };

CALLEE long small(signed char n LBOX_RANGE(-2, SLOTS - 1)) { return n; }
CALLEE long word(unsigned n LBOX_RANGE(SLOTS, 0x80000000U)) { return n; }
CALLEE long wide(uint64_t n LBOX_RANGE(1, UINT64_MAX - 1)) { return (long)n; }

#if WAY != UP
CALLEE LBOX_RANGE(0, 9) LBOX_ON_FAULT(-1) int digit(int n) { return n; }
CALLER int ask_digit(int n) { return digit(n); }
#endif

#ifdef MISUSE
// expected-error@+1 {{LBOX_RANGE is empty}}
CALLEE void empty(int n LBOX_RANGE(2, 1));
// expected-error@+1 {{LBOX_RANGE goes beyond the values of 'unsigned int'}}
CALLEE void negative(unsigned n LBOX_RANGE(-1, 1));
// expected-error@+1 {{LBOX_RANGE goes beyond the values of 'short'}}
CALLEE void large(short n LBOX_RANGE(0, 32768));
// expected-error@+1 {{LBOX_RANGE belongs on an integer}}
CALLEE void real(double n LBOX_RANGE(0, 1));
// expected-error@+1 {{must be integer constants}}
CALLEE void variable(int m, int n LBOX_RANGE(0, m));
// expected-error@+2 {{has two different contracts}}
CALLEE void differs(int n LBOX_RANGE(0, 1));
CALLEE void differs(int n LBOX_RANGE(0, 2));
#endif

CALLER long send(int which, long n) {
  return which == 0 ? small((signed char)n) : which == 1 ? word(n) : wide(n);
}

static void expect_refusal(int which, long n, const char *words) {
  int ends[2];
  char report[512] = "";
  CHECK(!pipe(ends));
  pid_t child = fork();
  if (!child) {
    dup2(ends[1], STDERR_FILENO);
    _exit(!send(which, n));
  }
  EXPECT(wait_for(child), -SIGSEGV);
  CHECK(read(ends[0], report, sizeof report - 1) > 0 && strstr(report, words));
  CHECK(strstr(report, WAY == DOWN ? "compartment 'root'" : "compartment 'a'"));
}

int main(void) {
  const long legal[][2] = {{-2, 3}, {4, 0x80000000}, {1, -2}};
  for (int which = 0; which != COUNT(legal); which++)
    for (int end = 0; end != 2; end++)
      EXPECT(send(which, legal[which][end]), legal[which][end]);
  expect_refusal(0, -3,
                 "parameter 'n' of 'small' is -3, and its range is -2 to 3");
  expect_refusal(0, 4, "is 4, and its range is -2 to 3");
  expect_refusal(1, 3, "is 3, and its range is 4 to 2147483648");
  expect_refusal(1, 0x80000001, "is 2147483649, and");
  expect_refusal(2, 0, "is 0, and");
  expect_refusal(2, -1, "is 18446744073709551615, and");
#if WAY != UP
  CHECK(ask_digit(9) == 9 && ask_digit(10) == -1);
  RECOVER("b", LBOX_FAULT_VALUE);
#endif
}
