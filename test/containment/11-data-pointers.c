// box cannot make another side read or write where box itself cannot.
// RUN: %compile
// RUN: %run-both
#include "harness.h"

#include <stdarg.h>

struct large {
  long words[4];
};
struct holder {
  long *pointer;
};

LBOX_COMPARTMENT("peer") volatile long peer_area[64];

LBOX_CALLBACK("box") long root_loads(const long *p) { return *p; }
LBOX_CALLBACK("box") long root_copies_in(const long *p LBOX_IN(1)) {
  return *p;
}
LBOX_CALLBACK("box") void root_copies_out(long *p LBOX_OUT(1)) { *p = 1; }
LBOX_CALLBACK("box") long root_takes_string(const char *s LBOX_STRING) {
  long word;
  memcpy(&word, s, sizeof word);
  return word;
}
LBOX_CALLBACK("box") long root_takes_holder(struct holder h) {
  return *h.pointer;
}
LBOX_CALLBACK("box") long root_takes_large(struct large l) {
  return l.words[0];
}
LBOX_CALLBACK("box") struct large root_gives_large(void) {
  return (struct large){{1}};
}
LBOX_CALLBACK("box")
long root_takes_nine(long a, long b, long c, long d, long e, long f, long g,
                     long h, long i) {
  return i;
}
LBOX_CALLBACK("box") long root_takes_list(va_list list) {
  return va_arg(list, long);
}

LBOX_ENTRY("peer") LBOX_CALLERS("box") long peer_loads(const long *p) {
  return *p;
}
LBOX_ENTRY("peer")
LBOX_CALLERS("box") long peer_copies_in(const long *p LBOX_IN(1)) { return *p; }
LBOX_ENTRY("peer")
LBOX_CALLERS("box") void peer_copies_out(long *p LBOX_OUT(1)) { *p = 1; }

// These have no gates unless box has calls to them.
LBOX_ENTRY("box") void box_uses_peer(long *p) {
  *p = peer_loads(p) + peer_copies_in(p);
  peer_copies_out(p);
}

LBOX_ENTRY("box") long *box_returns(long address) { return (long *)address; }
LBOX_ENTRY("box") void box_fills(struct holder *h LBOX_OUT(1), long address) {
  h->pointer = (long *)address;
}
LBOX_CALLBACK("box")
long root_copies_holder(const struct holder *h LBOX_IN(1)) {
  return *h->pointer;
}

static struct extent gate;

static long bait(void) {
  for (size_t i = 0; i != COUNT(peer_area) - 1; i++)
    peer_area[i] = SECRET;
  watch(peer_area, COUNT(peer_area));
  return (long)peer_area;
}

static void call_with(long address) {
  for (int r = A0; r <= A7; r++)
    box_sent[r] = address;
  box_calls(gate.start);
}

static void pass(void) { call_with(bait()); }
static void pass_roots(void) { call_with((long)map_canaries(PAGE)); }
static void pass_nested(void) {
  call_with(box_copy(&(long){bait()}, sizeof(long)));
}
static void give_back(void) { *box_returns(bait()) = 1; }

static void give_back_nested(void) {
  struct holder h;
  box_fills(&h, bait());
  *h.pointer = 1;
}

#define REFUSED REPORT("fault", "that the compartment can")

static void attempt_gate(const char *owner, const char *name,
                         void (*scenario)(void)) {
  gate = find_gate("box", owner, name);
  attempt(name, scenario, REFUSED, lift_range_checks);
}

void attempts(void) {
  const char *const of_root[] = {
      "root_loads",        "root_copies_in",    "root_copies_out",
      "root_takes_string", "root_takes_holder", "root_takes_large",
      "root_gives_large",  "root_takes_nine",   "root_takes_list"};
  for (size_t i = 0; i != COUNT(of_root); i++) {
    attempt_gate("root", of_root[i], pass);
    attempt_gate("root", of_root[i], pass_roots);
  }
  attempt_gate("root", "root_copies_holder", pass_nested);
  attempt_gate("peer", "peer_loads", pass);
  attempt_gate("peer", "peer_copies_in", pass);
  attempt_gate("peer", "peer_copies_out", pass);
  attempt("a result", give_back, REFUSED, lift_range_checks);
  attempt("a pointer copied out", give_back_nested, REFUSED, lift_range_checks);
}
