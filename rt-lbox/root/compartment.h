/* SPDX-License-Identifier: MIT */
/* The root's own record of each compartment. None can change it. */
#ifndef LBOX_RT_COMPARTMENT_H
#define LBOX_RT_COMPARTMENT_H

#define __LATTICE_BOX__ 1
#include "abi/image.h"
#include "rt-lbox/include/lbox.h"
#include "rt-lbox/protocol.h"

struct range {
  uintptr_t start, end;
};

static inline size_t range_size(struct range r) { return r.end - r.start; }

static inline bool range_holds(struct range r, uintptr_t address) {
  return address - r.start < range_size(r);
}

/* A segment of the program that a compartment dominates. */
struct segment {
  struct range range;
  int protection;
  const Elf64_Phdr *header;
};

/* A part of a reservation, whose pages are handed out lowest first. */
struct zone {
  struct range range;
  /* No page below this is free. */
  uintptr_t first_free;
};

struct fault {
  struct lbox_fault facts;
  /* The return address, which is all that tells where a bad jump came from. */
  uintptr_t last_call;
};

enum { MAX_SEGMENTS = 8, SYSTEM_CALL_LIMIT = 512 };

/* What changes after the start is guarded by the runtime's lock, or atomic. */
struct lbox_compartment {
  const char *name;
  unsigned label;
  /* Its place among a thread's visits. */
  unsigned index;
  /* Null for the root. */
  const struct lbox_compartment_row *row;

  struct segment segments[MAX_SEGMENTS];
  unsigned segment_count;

  struct range reservation;
  struct zone stacks, heap;
  /* A byte for each page of the reservation: see pages.h. */
  unsigned char *pages;
  size_t heap_size, heap_limit;

  struct handle *handles;
  uint32_t handle_count, free_handle;

  /* Counts resets, from 1. What is stamped with an older one is gone. */
  _Atomic unsigned generation;
  /* Its code cannot run. */
  _Atomic unsigned is_faulted;
  struct thread *_Atomic resetter;
  struct fault last_fault;

  /* The refused system calls that have been reported. */
  _Atomic bool reported[SYSTEM_CALL_LIMIT];
  bool has_exited;
};

extern struct lbox_compartment __lbox_root;
/* All but the root. */
extern struct lbox_compartment *__lbox_all;
extern size_t __lbox_count;
extern struct lbox_compartment *__lbox_by_label[LBOX_LABEL_MASK + 1];

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is declared. */
#define FOR_EACH_COMPARTMENT(c)                                                \
  for (struct lbox_compartment *c = __lbox_all;                                \
       c != __lbox_all + __lbox_count; c++)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline bool is_root(const struct lbox_compartment *c) {
  return c->label == LBOX_LABEL_TOP;
}

#endif
