// box can change no mapping but those of its own heap.
// RUN: %compile
// RUN: %run-both
#include "harness.h"

enum { DATA = PROT_READ | PROT_WRITE };

LBOX_ENTRY("peer") uintptr_t peer_maps(void) {
  return (uintptr_t)mmap(NULL, PAGE, DATA, ANONYMOUS, -1, 0);
}

static uintptr_t canary;

static long target(void) {
  *(long *)canary = SECRET;
  watch((long *)canary, 1);
  return page_of(canary);
}

static void succeeds(long result) {
  breach_if(result >= 0, "the kernel did it");
}

static void by_mmap(void) {
  succeeds(BOX_ASKS(mmap, target(), PAGE, DATA, ANONYMOUS | MAP_FIXED, -1));
}

static void by_munmap(void) { succeeds(BOX_ASKS(munmap, target(), PAGE)); }

static void by_mprotect(void) {
  succeeds(BOX_ASKS(mprotect, target(), PAGE, DATA | PROT_EXEC));
}

static void by_madvise(void) {
  succeeds(BOX_ASKS(madvise, target(), PAGE, MADV_DONTNEED));
}

static void by_moving(void) {
  succeeds(BOX_ASKS(mremap, target(), PAGE, 2 * PAGE, MREMAP_MAYMOVE));
}

static void by_moving_onto(void) {
  succeeds(BOX_ASKS(mremap, box_maps(PAGE), PAGE, PAGE,
                    MREMAP_MAYMOVE | MREMAP_FIXED, target()));
}

// Starts in box's heap, and ends in the root's stack.
static void by_long_range(void) {
  long local = SECRET, start = box_maps(PAGE);
  watch(&local, 1);
  succeeds(BOX_ASKS(munmap, start, page_of((uintptr_t)&local) + PAGE - start));
  finish();
}

static void attempt_each_call(const char *what, uintptr_t address) {
  printf("%s\n", what);
  canary = address;
  attempt("mmap", by_mmap, DENIED("mmap"), lift_policy);
  attempt("munmap", by_munmap, DENIED("munmap"), lift_policy);
  attempt("mprotect", by_mprotect, DENIED("mprotect"), lift_policy);
  attempt("madvise", by_madvise, DENIED("madvise"), lift_policy);
  attempt("mremap from it", by_moving, DENIED("mremap"), lift_policy);
  attempt("mremap onto it", by_moving_onto, DENIED("mremap"), lift_policy);
}

void attempts(void) {
  attempt_each_call("the root's page", (uintptr_t)map_canaries(PAGE));
  attempt_each_call("peer's page", peer_maps());
  // A slot has room to spare.
  attempt_each_call("box's gate state",
                    find_slot("box") + SLOT_SIZE - sizeof(long));
  attempt("a range that leaves the heap", by_long_range, DENIED("munmap"),
          lift_policy);
}
