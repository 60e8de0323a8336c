/* SPDX-License-Identifier: MIT */
/* The root's own record of each compartment. None can change it. */
#ifndef LBOX_RT_COMPARTMENT_H
#define LBOX_RT_COMPARTMENT_H

#include "abi/image.h"
#include "rt-lbox/protocol.h"
#include <stdbool.h>

struct range {
  uintptr_t start, end;
};

static inline bool range_holds(struct range r, uintptr_t address) {
  return address - r.start < r.end - r.start;
}

/* A segment of the program that a compartment dominates. */
struct segment {
  struct range range;
  int protection;
};

enum { MAX_SEGMENTS = 8, SYSTEM_CALL_LIMIT = 512 };

struct lbox_compartment {
  const char *name;
  unsigned label;
  /* Null for the root. */
  const struct lbox_compartment_row *row;

  struct segment segments[MAX_SEGMENTS];
  unsigned segment_count;

  /* The reservation holds the other three, each between guard pages. */
  struct range reservation, stack, heap, transfer;
  /* Copies stay above this. Below it is what libc was given at the start. */
  uintptr_t transfer_floor;
  /* A byte for each page of the heap: see heap.c. */
  unsigned char *pages;
  size_t first_free_page;

  /* The refused system calls that have been reported. */
  unsigned char reported[SYSTEM_CALL_LIMIT / 8];
  bool has_exited;
};

extern struct lbox_compartment __lbox_root;
/* All but the root. */
extern struct lbox_compartment *__lbox_all;
extern size_t __lbox_count;
extern struct lbox_compartment *__lbox_by_label[LBOX_LABEL_MASK + 1];

#define FOR_EACH_COMPARTMENT(c)                                                \
  for (struct lbox_compartment *c = __lbox_all;                                \
       c != __lbox_all + __lbox_count; c++)

static inline bool is_root(const struct lbox_compartment *c) {
  return c->label == LBOX_LABEL_TOP;
}

#endif
