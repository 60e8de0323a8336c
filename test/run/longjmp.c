// longjmp works inside a compartment, and from a root callback to a live frame
// of the root. The gates between are unwound, so nothing grows.
// RUN: %passes %boxed -O0 %s
// RUN: %passes %boxed -O2 %s
// RUN: %passes %boxed -O2 -flto %threaded %s
#include "recovery.h"
#include "usage.h"
#include <setjmp.h>

enum { ROUNDS = 100000 };

LBOX_COMPARTMENT("a") static jmp_buf inside;
LBOX_COMPARTMENT("a") NOINLINE static void fail(int n) { longjmp(inside, n); }
LBOX_CALLBACK("a") int echo(int n) { return n; }

LBOX_ENTRY("a") int jumps_inside(void) {
  volatile int count = 0;
  (void)setjmp(inside);
  if (count != 100)
    fail(echo(++count));
  return count;
}

static jmp_buf *target;
LBOX_CALLBACK("a", "b") void on_error(const char *message LBOX_STRING) {
  longjmp(*target, *message);
}

// The route names who calls whom, from the left: a, b, or r for the root. At a
// capital R the root catches the jump. At the end, on_error jumps.
LBOX_CALLBACK("a", "b") int via_root(const char *route LBOX_STRING);
LBOX_ENTRY("a")
LBOX_CALLERS("b") int via_a(const char *route LBOX_STRING, void *h LBOX_HANDLE);
LBOX_ENTRY("b") LBOX_CALLERS("a") int via_b(const char *route LBOX_STRING);

NOINLINE static int follow(const char *route) {
  if (!*route)
    on_error("!");
  char next = *route;
  int result = next == 'a'   ? via_a(route + 1, &next)
               : next == 'b' ? via_b(route + 1)
                             : via_root(route);
  EXPECT(*(char *)opaque(route), next);
  return result + 1;
}

int via_a(const char *route, void *h) { return follow(route); }
int via_b(const char *route) { return follow(route); }

int via_root(const char *route) {
  if (*route == 'r')
    return follow(route + 1);
  jmp_buf here, *outer = target;
  target = &here;
  if (!setjmp(here)) {
    follow(route + 1);
    abort();
  }
  target = outer;
  return 0;
}

// Only registers cross, so the root does not see this call between siblings.
LBOX_ENTRY("b") LBOX_CALLERS("a") void direct_b(void) { on_error("!"); }
LBOX_ENTRY("a") void direct_a(void) { direct_b(); }

static void jump_over_direct_call(void) {
  jmp_buf here;
  target = &here;
  if (!setjmp(here)) {
    direct_a();
    abort();
  }
}

static uintptr_t place(const char *copy) {
  return (uintptr_t)__builtin_frame_address(0) + (uintptr_t)copy;
}
LBOX_ENTRY("a") uintptr_t place_a(const char *s LBOX_STRING) {
  return place(s);
}
LBOX_ENTRY("b") uintptr_t place_b(const char *s LBOX_STRING) {
  return place(s);
}

static void jump(int rounds) {
  for (int i = 0; i != rounds; i++) {
    EXPECT(via_root("Ra"), 0);
    if (i % 50)
      continue;
    EXPECT(via_root("Rab"), 0);
    EXPECT(via_root("Rabarbra"), 0);
    // The outer calls stay open, and return as usual.
    EXPECT(via_root("raRa"), 2);
    EXPECT(via_root("rabRbara"), 3);
    jump_over_direct_call();
  }
}

int main(void) {
  EXPECT(jumps_inside(), 100);

  const char *text = "text";
  uintptr_t a = place_a(text), b = place_b(text);
  jump(1);
  struct usage before = measure_usage();
  jump(ROUNDS);
  expect_no_growth(before);
  EXPECT(place_a(text), a);
  EXPECT(place_b(text), b);

  // No call is left open.
  RECOVER("a", 0);
  RECOVER("b", 0);
}
