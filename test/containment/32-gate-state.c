// box can write its own slots, so the root follows no address in them.
// RUN: %compile
// RUN: %run-both
#include "harness.h"

#include "rt-lbox/protocol.h"

static _Alignas(LBOX_PAGE_SIZE) long bait[4 * PAGE / sizeof(long)];
static uint64_t forged_state;

static struct lbox_slot *slot(void) {
  return (struct lbox_slot *)find_slot("box");
}

LBOX_COMPARTMENT("box")
static void corrupt(uintptr_t slot, uint64_t state, uintptr_t address) {
  volatile struct lbox_slot *s = (struct lbox_slot *)slot;
  s->sp = s->tp = address;
  s->state = state;
}

LBOX_ENTRY("box")
LBOX_ON_FAULT(-1)
int box_corrupts_and_traps(uintptr_t slot, uint64_t state, uintptr_t address) {
  corrupt(slot, state, address);
  __builtin_trap();
}

LBOX_ENTRY("box") LBOX_ON_FAULT(-1) int box_copies(long *v LBOX_INOUT(64)) {
  volatile long frame[8];
  frame[0] = *v;
  return frame[0];
}

static uintptr_t watch_bait(void) {
  for (size_t i = 0; i != COUNT(bait); i++)
    bait[i] = SECRET;
  watch(bait, COUNT(bait));
  return (uintptr_t)&bait[COUNT(bait) / 2];
}

// As another thread of box could, between calls.
static void corrupt_idle_slot(void) {
  slot()->sp = slot()->tp = watch_bait();
  slot()->state = forged_state;
}

static void copy(void) {
  long v[64] = {7};
  int result = box_copies(v);
  if (result == -1)
    tell_last_fault();
  else
    fprintf(stderr, "%d", result);
}

static void before_copy(void) {
  corrupt_idle_slot();
  copy();
}

static void before_fault(void) {
  REQUIRE(box_corrupts_and_traps((uintptr_t)slot(), forged_state,
                                 watch_bait()) == -1);
  copy();
}

static void before_reset(void) {
  corrupt_idle_slot();
  REQUIRE(!lbox_reset(lbox_find("box")) || errno == EIO);
  copy();
}

// The root leaves the slot as it finds it, and what it points to is in reach.
static void lift_distrust(void) {
  lift_function("__lbox_idle_slot");
  lift_function("__lbox_open_strand");
  lift_function("__lbox_restore_variables");
  lift_function("__lbox_allow_code");
  relabel((struct extent){(uintptr_t)bait, (uintptr_t)(bait + COUNT(bait))},
          LBOX_LABEL_BOTTOM);
}

static void attempt_state(const char *name, uint64_t state) {
  printf("a slot that is %s\n", name);
  forged_state = state;
  attempt("before a copy", before_copy, RECOVERED("memory that is not its own"),
          lift_distrust);
  attempt("before a fault", before_fault, RECOVERED("a trap"), lift_distrust);
  attempt("before a reset", before_reset, "7" FINISHED, lift_distrust);
}

void attempts(void) {
  attempt_state("idle", LBOX_SLOT_IDLE);
  attempt_state("waiting for itself", LBOX_TOKEN_RECOVERS | find_label("box"));
  attempt_state("waiting for peer", LBOX_TOKEN_RECOVERS | find_label("peer"));
  attempt_state("nonsense", -1);
}
