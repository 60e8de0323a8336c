// A function pointer from a compartment must be an entry that it holds, of the
// right type.
// RUN: %compile
// RUN: %run-both
#include "harness.h"

typedef void function(void);
struct table {
  long size;
  function *run;
};

LBOX_CALLBACK("peer") void root_for_peer(void) { root_trespass(); }
LBOX_ENTRY("peer") void peer_for_root(void) { peer_trespass(); }
LBOX_ENTRY("box") void box_honest(void) {}
LBOX_ENTRY("box") long box_of_other_type(long n) { return n; }

// Code that the root called with no gate would see the root's registers.
static void call(function *f) {
  root_sent[S11] = SECRET;
  root_sent[RA] = (long)f;
  root_cross();
}

LBOX_CALLBACK("box") void root_takes(function *f) { call(f); }
LBOX_CALLBACK("box") void root_takes_table(const struct table *t LBOX_IN(1)) {
  call(t->run);
}

LBOX_ENTRY("box") function *box_returns(long f) { return (function *)f; }
LBOX_ENTRY("box") void box_passes(long f) { root_takes((function *)f); }
LBOX_ENTRY("box") struct table box_returns_table(long f) {
  return (struct table){1, (function *)f};
}
LBOX_ENTRY("box") void box_passes_table(long f) {
  root_takes_table(&(struct table){1, (function *)f});
}
LBOX_ENTRY("box") void box_fills(struct table *t LBOX_OUT(1), long f) {
  t->run = (function *)f;
}

static long pointer;

static void as_result(void) { call(box_returns(pointer)); }
static void as_argument(void) { box_passes(pointer); }
static void in_result(void) { call(box_returns_table(pointer).run); }
static void in_copy_in(void) { box_passes_table(pointer); }

static void in_copy_out(void) {
  struct table t;
  box_fills(&t, pointer);
  call(t.run);
}

static void of_other_type(void) {
  breach_if(box_returns(find_symbol("box", "box_of_other_type").start),
            "the root accepted it");
}

static void lift_translation(void) { lift_function("__lbox_translate"); }

#define REFUSED REPORT("fault", "is not an entry of that type")

static void attempt_each_way(const char *what, long address) {
  printf("%s\n", what);
  pointer = address;
  attempt("as a result", as_result, REFUSED, lift_translation);
  attempt("as an argument", as_argument, REFUSED, lift_translation);
  attempt("in a result", in_result, REFUSED, lift_translation);
  attempt("in a buffer copied in", in_copy_in, REFUSED, lift_translation);
  attempt("in a buffer copied out", in_copy_out, REFUSED, lift_translation);
}

void attempts(void) {
  // The refusals below are not of every pointer.
  call(box_returns(find_symbol("box", "box_honest").start));

  attempt_each_way("the root's code", (long)root_trespass);
  attempt_each_way("a callback for peer", (long)root_for_peer);
  attempt_each_way("an entry of peer", (long)peer_for_root);
  attempt_each_way("the middle of box",
                   find_symbol("box", "box_intercept").start);
  attempt("an entry of another type", of_other_type, REFUSED, lift_translation);
}
