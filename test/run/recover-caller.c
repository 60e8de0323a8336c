// After a fault the caller finds its registers, rounding mode, errno and
// buffers as it left them, and the root can ask what happened.
// RUN: %passes %boxed -O0 %s
// RUN: %passes %boxed -O2 %s
// RUN: %passes %boxed -O2 -flto %threaded %s
#include "recovery.h"
#include <fenv.h>

LBOX_ENTRY("a")
LBOX_CALLERS("b")
LBOX_ON_FAULT(-1)
int writes(char *out LBOX_OUT(*n), int *n LBOX_INOUT(1), int excess) {
  memset(out, 'y', *n);
  *n += excess;
  if (excess <= 0)
    crash();
  return 0;
}

LBOX_ENTRY("a") LBOX_CALLERS("b") LBOX_ON_FAULT(-1) int peek(uintptr_t at) {
  fesetround(FE_UPWARD);
  return *(volatile char *)at;
}

static void keeps_buffers(int excess) {
  char out[] = "xxxx";
  int n = 4;
  EXPECT(writes(out, &n, excess), -1);
  EXPECT(n, 4);
  EXPECT(strcmp(out, "xxxx"), 0);
}

static void keeps_state(void) {
  volatile long seed = 3;
  long a = seed * 5, b = seed * 7, c = seed << 40;
  double x = seed / 2.0, y = seed * 0.25;
  char *dynamic = memset(__builtin_alloca(seed * 100), 1, 300);
  fesetround(FE_DOWNWARD);
  errno = EDOM;
  __asm__ volatile("" : "+r"(a), "+r"(b), "+r"(c), "+f"(x), "+f"(y));
  EXPECT(peek(0), -1);
  EXPECT(errno, EDOM);
  EXPECT(fegetround(), FE_DOWNWARD);
  CHECK(a == 15 && b == 21 && c == 3L << 40 && x == 1.5 && y == 0.75);
  CHECK(is_filled(dynamic, 1, 300));
}

LBOX_ENTRY("b") void b_keeps_buffers(int excess) { keeps_buffers(excess); }
LBOX_ENTRY("b") void b_keeps_state(void) { keeps_state(); }

// The file has little code for a, and an unmapped page lies either side of it.
LBOX_ENTRY("a") uintptr_t code_of_a(void) { return (uintptr_t)&peek; }

static void last_fault(lbox_t a) {
  static int secret;
  struct lbox_fault fault, again;
  CHECK(!lbox_last_fault(a, &fault));
  EXPECT(peek((uintptr_t)&secret), -1);
  // A call that is turned away is not another fault.
  EXPECT(peek(0), -1);
  CHECK(lbox_is_faulted(a));
  CHECK(lbox_last_fault(a, &fault));
  EXPECT(fault.kind, LBOX_FAULT_LABEL);
  EXPECT(fault.address, &secret);
  CHECK(fault.cause[0]);

  EXPECT(lbox_reset(a), 0);
  CHECK(fault.pc - code_of_a() + PAGE < 2 * PAGE);
  CHECK(!lbox_is_faulted(a));
  CHECK(lbox_last_fault(a, &again));
  EXPECT(again.address, &secret);
  CHECK(!lbox_last_fault(lbox_find("b"), &fault));
}

int main(void) {
  last_fault(lbox_find("a"));
  keeps_state();
  RECOVER("a", LBOX_FAULT_MEMORY);
  b_keeps_state();
  RECOVER("a", LBOX_FAULT_MEMORY);
  keeps_buffers(-1);
  RECOVER("a", LBOX_FAULT_MEMORY);
  b_keeps_buffers(-1);
  RECOVER("a", LBOX_FAULT_MEMORY);
  // This fault is found only after the entry has returned.
  keeps_buffers(1);
  RECOVER("a", LBOX_FAULT_VALUE);
  b_keeps_buffers(1);
  RECOVER("a", LBOX_FAULT_VALUE);
}
