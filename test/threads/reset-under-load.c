// Workers that go on calling a faulted compartment do not keep it from being
// reset for ever.
// RUN: %passes %boxed -O2 %s
#include "team.h"

enum { THREADS = 4, RESETS = 30 };

LBOX_ENTRY("a") LBOX_ON_FAULT(-1) int fails(const char *request LBOX_STRING) {
  return crash(), 0;
}

static int resets;

static void *work(void *unused) {
  while (!has_reached(&resets, RESETS)) {
    EXPECT(fails("request"), -1);
    if (!lbox_reset(lbox_find("a")))
      arrive(&resets);
  }
  return NULL;
}

int main(void) { run_team(THREADS, work); }
