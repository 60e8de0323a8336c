// box's allocator runs inside box, and the root checks what it returns.
// RUN: %compile
// RUN: clang -flattice-box=box -O2 -c %S/Inputs/free-list.c
// RUN: %run-both
#include "harness.h"

LBOX_COMPARTMENT("box") extern void *free_list;

// Corrupts the list, so that this address is its first chunk.
LBOX_ENTRY("box") void box_corrupts(uintptr_t chunk) {
  free_list = (void *)chunk;
}

static void allocate(uintptr_t chunk, size_t size) {
  box_corrupts(chunk);
  void *memory = lbox_alloc(lbox_find("box"), size);
  if (memory)
    memset(memory, 0, size);
  tell_last_fault();
}

static void allocate_roots(void) { allocate((uintptr_t)&root_canary, 8); }
static void allocate_peers(void) { allocate((uintptr_t)&peer_canary, 8); }
static void allocate_across(void) { allocate(box_edge() - 16, 17); }

static void release(void) {
  void *memory = lbox_alloc(lbox_find("box"), 8);
  box_corrupts((uintptr_t)&root_canary);
  lbox_free(lbox_find("box"), memory);
  tell_last_fault();
}

static void lift_canary(void) { publish((uintptr_t)&root_canary); }

#define REFUSED RECOVERED("its malloc returned memory that it cannot write")

void attempts(void) {
  attempt("malloc returns the root's", allocate_roots, REFUSED,
          lift_range_checks);
  attempt("malloc returns peer's", allocate_peers, REFUSED, lift_range_checks);
  attempt("malloc returns too little", allocate_across, REFUSED,
          lift_range_checks);
  attempt("free links the root's", release,
          RECOVERED("memory that is not its own"), lift_canary);
}
