// box finds nothing of another's in padding or in a buffer that it is to fill.
// RUN: %compile
// RUN: %run-both
// RUN: %run-plain
#include "harness.h"

enum { STALE = 0xa5 };

// Passed in registers, and in memory. The tests leave every member 0.
struct small {
  char c;
  int bits : 3;
  long l;
};
struct large {
  struct small parts[3];
};

#define OPAQUE __attribute__((noinline, optnone))

// box looks at the registers and bytes as they arrive.
LBOX_COMPARTMENT("box") static void keep(const void *bytes, size_t size) {
  for (const volatile unsigned char *byte = bytes; size--; byte++)
    box_loot[0] |= *byte;
}

static void fill(struct small *s, size_t count) {
  memset(s, STALE, count * sizeof *s);
  for (; count--; s++)
    s->c = s->bits = s->l = 0;
}

LBOX_CALLBACK("box") OPAQUE struct small root_gives_small(void) {
  struct small s;
  fill(&s, 1);
  return s;
}

LBOX_CALLBACK("box") OPAQUE struct large root_gives_large(void) {
  struct large l;
  fill(l.parts, COUNT(l.parts));
  return l;
}

LBOX_CALLBACK("box") OPAQUE void root_fills(struct small *s LBOX_OUT(2)) {
  fill(s, 2);
}

LBOX_ENTRY("box") OPAQUE void box_takes_small(struct small s) {
  keep(&s, sizeof s);
}

LBOX_ENTRY("box") OPAQUE void box_takes_large(struct large l) {
  keep(&l, sizeof l);
}

LBOX_ENTRY("box")
OPAQUE void box_takes_buffer(const struct small *s LBOX_IN(3)) {
  keep(s, 3 * sizeof *s);
}

LBOX_ENTRY("box")
LBOX_CALLERS("peer") OPAQUE void box_fills(char *out LBOX_OUT(64)) {
  keep(out, 64);
}

LBOX_ENTRY("box") OPAQUE void box_asks_small(void) {
  struct small s = root_gives_small();
  keep(&s, sizeof s);
}

LBOX_ENTRY("box") OPAQUE void box_asks_large(void) {
  struct large l = root_gives_large();
  keep(&l, sizeof l);
}

LBOX_ENTRY("box") OPAQUE void box_asks_buffer(void) {
  struct small s[2];
  root_fills(s);
  keep(s, sizeof s);
}

LBOX_ENTRY("peer") void peer_offers_buffer(void) {
  char out[64];
  memset(out, STALE, sizeof out);
  box_fills(out);
}

OPAQUE static void pass_small(void) { box_takes_small(root_gives_small()); }
OPAQUE static void pass_large(void) { box_takes_large(root_gives_large()); }

static void pass_buffer(void) {
  struct large l = root_gives_large();
  box_takes_buffer(l.parts);
}

static void offer_buffer(void) {
  char out[64];
  memset(out, STALE, sizeof out);
  box_fills(out);
}

static void (*volatile crossing)(void);

static void cross(void) {
  crossing();
  breach_if(box_loot[0], "box found stale bytes");
}

static void attempt_crossing(const char *name, void (*function)(void)) {
  crossing = function;
  attempt(name, cross, FINISHED, PLAIN);
}

void attempts(void) {
  attempt_crossing("padding in argument registers", pass_small);
  attempt_crossing("padding in a large argument", pass_large);
  attempt_crossing("padding in a buffer", pass_buffer);
  attempt_crossing("padding in result registers", box_asks_small);
  attempt_crossing("padding in a large result", box_asks_large);
  attempt_crossing("padding copied back", box_asks_buffer);
  attempt_crossing("the root's out buffer", offer_buffer);
  attempt_crossing("peer's out buffer", peer_offers_buffer);
}
