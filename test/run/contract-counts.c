// Every form of count copies exactly its elements, and only in its direction.
// RUN: %each-way %passes %boxed -O0 %s
// RUN: %each-way %passes %boxed -O2 %s
// RUN: %passes %boxed -O2 -flto -DWAY=SIDEWAYS %s
// RUN: %passes %plain -O2 %s
#include "directions.h"

enum { LENGTH = 300, OLD = 7, NEW = 9 };
enum width { WIDE = 5 };

static void set(int *v, long n) {
  for (long i = 0; i != n; i++)
    v[i] = NEW;
}

CALLEE void constant(int *v LBOX_OUT(2 + 1)) { set(v, 3); }
CALLEE void earlier(size_t n, int *v LBOX_OUT(n)) { set(v, n); }
CALLEE void later(int *v LBOX_OUT(n), int n) { set(v, n); }
CALLEE void narrow(int *v LBOX_OUT(n), unsigned char n) { set(v, n); }
CALLEE void enumerated(int *v LBOX_OUT(n), enum width n) { set(v, n); }
CALLEE void product(short h, int *v LBOX_OUT(h *w), long w) { set(v, h * w); }
CALLEE void scaled(int *v LBOX_OUT(4 * n), int n) { set(v, 4 * n); }
CALLEE void bytes(void *v LBOX_OUT(n), size_t n) { set(v, n / sizeof(int)); }
CALLEE void rows(int (*v)[3] LBOX_OUT(n), int n) { set(*v, 3 * n); }
CALLEE void array(int v[] LBOX_OUT(n), int n) { set(v, n); }
CALLEE void on_stack(long a, long b, long c, long d, long e, long f, long g,
                     long h, int *v LBOX_OUT(n), int n) {
  set(v, n + a + b + c + d + e + f + g + h);
}

// These two write their whole capacity, and own up to part of it.
CALLEE void shrinks(int *v LBOX_OUT(*n), size_t *n LBOX_INOUT(1), int length) {
  set(v, *n);
  *n = length;
}
CALLEE void shrinks_short(short *n LBOX_INOUT(1), int *v LBOX_INOUT(*n)) {
  EXPECT(v[*n - 1], OLD);
  set(v, *n);
  *n /= 2;
}
CALLEE void fixed(int *v LBOX_OUT(*n), const int *n LBOX_IN(1)) { set(v, *n); }

CALLEE long take(int *v LBOX_IN(n), int n) {
  long sum = 0;
  for (int i = 0; i != n; i++)
    sum += v[i];
  set(v, n);
  return sum;
}
CALLEE int peek(int *v LBOX_OUT(1)) { return *v; }
CALLEE void bump(int *v LBOX_INOUT(n), int n) {
  while (n--)
    v[n] += NEW - OLD;
}
CALLEE int nulls(const int *a LBOX_IN(n), int *b LBOX_OUT(n),
                 int *c LBOX_INOUT(n), long n) {
  return !a + 2 * !b + 4 * !c;
}
CALLEE int no_count(int *v LBOX_OUT(*n), int *n LBOX_INOUT(1)) {
  return !v + 2 * !n;
}

// How many elements from v[0] on are new. Nothing else may have changed.
static int changed(int *v) {
  int count = 0;
  while (v[count] == NEW)
    v[count++] = OLD;
  for (int i = -1; i != LENGTH - 1; i++)
    EXPECT(v[i], OLD);
  return count;
}

static void count_forms(int *v) {
  EXPECT((constant(v), changed(v)), 3);
  EXPECT((earlier(17, v), changed(v)), 17);
  EXPECT((later(v, 1), changed(v)), 1);
  EXPECT((narrow(v, 255), changed(v)), 255);
  EXPECT((enumerated(v, WIDE), changed(v)), WIDE);
  EXPECT((product(6, v, 7), changed(v)), 42);
  EXPECT((scaled(v, 5), changed(v)), 20);
  EXPECT((bytes(v, 12), changed(v)), 3);
  EXPECT((rows((int(*)[3])v, 4), changed(v)), 12);
  EXPECT((array(v, 8), changed(v)), 8);
  EXPECT((on_stack(1, -1, 2, -2, 3, -3, 4, -4, v, 6), changed(v)), 6);
  EXPECT((fixed(v, &(int){11}), changed(v)), 11);
}

static void returned_lengths(int *v) {
  for (int length = 0; length <= 10; length += 5) {
    size_t n = 10;
    shrinks(v, &n, length);
    EXPECT(n, length);
    EXPECT(changed(v), BOXED ? length : 10);
  }
  short n = 8;
  shrinks_short(&n, v);
  EXPECT(n, 4);
  EXPECT(changed(v), BOXED ? 4 : 8);
}

static void directions(int *v) {
  EXPECT(take(v, 10), 10 * OLD);
  EXPECT(changed(v), BOXED ? 0 : 10);
  EXPECT((bump(v, 10), changed(v)), 10);
  EXPECT(peek(v), BOXED ? 0 : OLD);
  EXPECT(*v, BOXED ? 0 : OLD);
  *v = OLD;
}

static void null_and_zero(int *v) {
  EXPECT(nulls(NULL, NULL, NULL, 0), 7);
  EXPECT(nulls(NULL, NULL, NULL, 100), 7);
  EXPECT(nulls(NULL, NULL, NULL, -1), 7);
  EXPECT(nulls(v, NULL, v, 1), 2);
  EXPECT(nulls(v, v, v, 0), 0);
  EXPECT(no_count(NULL, NULL), 3);
  EXPECT(no_count(NULL, &(int){4}), 1);
  EXPECT((product(0, v, 1L << 62), changed(v)), 0);
}

CALLER void run(void) {
  int v[LENGTH];
  for (int i = 0; i != LENGTH; i++)
    v[i] = OLD;
  count_forms(v + 1);
  returned_lengths(v + 1);
  directions(v + 1);
  null_and_zero(v + 1);
}

int main(void) { run(); }
