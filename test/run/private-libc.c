// Each compartment has its own errno, streams, heap, thread-local variables and
// other state of libc. Built plainly, the same program shares them all.
// RUN: %passes %boxed -O0 %s
// RUN: %passes %boxed -O2 %s
// RUN: %passes %boxed -O2 -flto %s
// RUN: %passes %boxed -O2 -fPIC %s
// RUN: %passes %plain -O2 %s
#include "check.h"
#include <math.h>
#include <time.h>

enum place { ERRNO, STREAM, HEAP, STACK, LOCAL_TIME, PLACES };

static uintptr_t address_of(enum place place) {
  switch (place) {
  case ERRNO:
    return (uintptr_t)&errno;
  case STREAM:
    return (uintptr_t)stderr;
  case HEAP:
    return (uintptr_t)malloc(1);
  case STACK:
    return (uintptr_t)__builtin_frame_address(0) - 1;
  default:
    return (uintptr_t)gmtime(&(time_t){0});
  }
}

LBOX_ENTRY("a") uintptr_t address_in_a(enum place p) { return address_of(p); }
LBOX_ENTRY("b") uintptr_t address_in_b(enum place p) { return address_of(p); }

static void places(void) {
  for (enum place p = 0; p != PLACES; p++) {
    CHECK(reaches("a", address_in_a(p)));
    CHECK(reaches("b", address_in_b(p)));
    EXPECT(reaches("a", address_in_b(p)), !BOXED);
    EXPECT(reaches("a", address_of(p)), !BOXED);
  }
}

LBOX_ENTRY("a") int overflow(void) {
  strtol(opaque("99999999999999999999"), NULL, 10);
  return errno;
}
LBOX_ENTRY("a") int errno_of_a(void) { return errno; }
LBOX_ENTRY("b") int errno_of_b(void) { return errno; }

static void error_numbers(void) {
  errno = EDOM;
  EXPECT(overflow(), ERANGE);
  EXPECT(errno, BOXED ? EDOM : ERANGE);
  errno = EPIPE;
  EXPECT(errno_of_a(), BOXED ? ERANGE : EPIPE);
  EXPECT(errno_of_b(), BOXED ? 0 : EPIPE);
}

LBOX_ENTRY("a") int first_random(void) { return rand(); }
LBOX_ENTRY("a") bool has_variable(void) { return getenv("PATH"); }

static void hidden_state(void) {
  int first = rand();
  EXPECT(first_random() == first, BOXED);
  CHECK(getenv("PATH"));
  EXPECT(has_variable(), !BOXED);
}

static _Thread_local int in_root = 1;
LBOX_COMPARTMENT("a") static _Thread_local int in_a = 20;
LBOX_COMPARTMENT("a") static _Thread_local _Alignas(256) char zeros[3 * PAGE];
LBOX_COMPARTMENT("b") static _Thread_local int in_b = 300;

LBOX_CALLBACK("b") int count_in_root(void) { return ++in_root; }
LBOX_ENTRY("b") LBOX_CALLERS("a") int count_in_b(void) {
  int outer = count_in_root();
  return outer + ++in_b;
}
LBOX_ENTRY("a") int count_in_a(void) {
  EXPECT((uintptr_t)opaque(zeros) % 256, 0);
  CHECK(is_filled(zeros, in_a - 20, sizeof zeros));
  int outer = count_in_b();
  memset(zeros, ++in_a - 20, sizeof zeros);
  return outer + in_a;
}

// These need tables, and helpers from the compiler's own library.
LBOX_ENTRY("b") void format(char *text LBOX_OUT(n), size_t n, double x) {
  __int128 big = (__int128)x << 70;
  snprintf(text, n, "%.3f %.2Lf %d %s", exp(x), 1.0L / x, (int)(big % 1001),
           strerror(ENOENT));
}

int main(void) {
  error_numbers();
  places();
  hidden_state();
  EXPECT(count_in_a(), 324);
  EXPECT(count_in_a(), 327);

  char text[64];
  format(text, sizeof text, 2);
  EXPECT(strcmp(text, "7.389 0.50 46 No such file or directory"), 0);
}
