// Padding inside an element does not cross, and pointers inside one do.
// RUN: %each-way %passes %boxed -O0 %s
// RUN: %each-way %passes %boxed -O2 %s
// RUN: %passes %plain -O2 %s
#include "directions.h"

enum { STALE = 0xaa, PADDING = BOXED ? 0 : STALE };

struct padded {
  char tag; // 7 bytes follow
  long value;
  struct {
    short low; // 2 bytes follow
    int high;
  } pairs[2];
  unsigned char bits : 3; // 5 bits and 7 bytes follow
};

static void fill(struct padded *p, int n) {
  memset(p, STALE, n * sizeof *p);
  for (p = opaque(p); n--; p++) {
    p->tag = 1;
    p->value = n;
    p->pairs[1].low = 2;
    p->pairs[1].high = 3;
    p->bits = 5;
  }
}

static void inspect(const struct padded *p, int n, bool has_come_to_root) {
  for (; n--; p++) {
    EXPECT(p->tag, 1);
    EXPECT(p->value, n);
    EXPECT(p->pairs[1].low, 2);
    EXPECT(p->pairs[1].high, 3);
    EXPECT(p->bits, 5);
    // The root could read the sender's padding anyway.
    if (has_come_to_root)
      continue;
    const unsigned char *bytes = opaque(p);
    CHECK(is_filled(bytes + 1, PADDING, 7));
    CHECK(is_filled(bytes + 18, PADDING, 2));
    CHECK(is_filled(bytes + 26, PADDING, 2));
    EXPECT(bytes[32] >> 3, PADDING >> 3);
    CHECK(is_filled(bytes + 33, PADDING, 7));
  }
}

CALLEE void send(const struct padded *p LBOX_IN(n), int n) {
  inspect(p, n, WAY == UP);
}
CALLEE void fetch(struct padded *p LBOX_OUT(n), int n) { fill(p, n); }

union either {
  char small;
  char large[12];
};
CALLEE int last_byte(const union either *e LBOX_IN(1)) { return e->large[11]; }

struct job {
  const char *name;
  int (*step)(int);
  int value;
};

CALLED_BACK int twice(int x) { return 2 * x; }
CALLED_BACK int negate(int x) { return -x; }

CALLEE uintptr_t work(struct job *jobs LBOX_INOUT(n), int n) {
  for (int i = 0; i != n; i++)
    if (jobs[i].step)
      jobs[i].value = jobs[i].step(jobs[i].value);
  jobs[1].step = jobs[0].step;
  return (uintptr_t)jobs[0].name;
}

// A pointer to data keeps its value, and one to a function stays callable.
static void pointers(void) {
  const char *name = opaque("first");
  struct job jobs[] = {{name, twice, 4}, {NULL, negate, 5}, {name, NULL, 6}};
  EXPECT(work(jobs, COUNT(jobs)), name);
  EXPECT(jobs[0].value, 8);
  EXPECT(jobs[1].value, -5);
  EXPECT(jobs[2].value, 6);
  EXPECT(jobs[0].name, name);
  EXPECT(jobs[1].name, NULL);
  EXPECT(jobs[0].step, twice);
  EXPECT(jobs[1].step, twice);
  EXPECT(jobs[1].step(3), 6);
  EXPECT(jobs[2].step, NULL);
}

CALLER void run(void) {
  struct padded p[3];
  fill(p, COUNT(p));
  send(p, COUNT(p));
  memset(p, 0, sizeof p);
  fetch(p, COUNT(p));
  inspect(p, COUNT(p), WAY == DOWN);
  EXPECT(last_byte(&(union either){.large[11] = 42}), 42);
  pointers();
}

int main(void) { run(); }
