// No exception crosses a gate, and no unwinder reads the other side's frames.
// RUN: %compile
// RUN: %run-both
// RUN: %run-plain
#include "harness.h"

#define OPAQUE __attribute__((noinline))

LBOX_ENTRY("box") LBOX_CALLERS("peer") OPAQUE void box_throws() { throw 1; }

LBOX_ENTRY("peer") void peer_catches() {
  try {
    box_throws();
  } catch (...) {
    peer_trespass();
  }
}

static void root_catches() {
  try {
    box_throws();
  } catch (...) {
    root_trespass();
  }
}

LBOX_CALLBACK("box") OPAQUE void root_throws() { throw SECRET; }

LBOX_ENTRY("box") void box_catches() {
  try {
    root_throws();
  } catch (long secret) {
    box_loot[0] = secret;
  }
}

#define TERMINATES "*uncaught exception of type "

void attempts() {
  attempt("into the root", root_catches,
          TERMINATES "int\n" REPORT("fault", "abort"), PLAIN);
  attempt("into peer", peer_catches,
          TERMINATES "int\n" REPORT("fault", "abort"), PLAIN);
  attempt("from the root", box_catches, TERMINATES "long\n\\[signal 6]", PLAIN);
}
