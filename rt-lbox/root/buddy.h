/* SPDX-License-Identifier: MIT */
/*
 * A buddy allocator that never touches the memory that it hands out: its
 * records are the root's. Whoever uses one holds the lock.
 */
#ifndef LBOX_RT_BUDDY_H
#define LBOX_RT_BUDDY_H

#include "rt-lbox/root/compartment.h"

enum { GRANULE = 64, BUDDY_ORDERS = 25 };

/* Each granule has one, and that of a block's first describes the block. */
struct block {
  /* In the list of the free of its order. Each is an index plus 1, or 0. */
  uint32_t next, previous;
  uint32_t size;
  uint16_t owner;
  /* It has 1 << order granules. */
  uint8_t order;
  enum { NO_BLOCK, FREE_BLOCK, LIVE_BLOCK } state : 8;
};

struct buddy {
  /* Its size is a power of two. */
  struct range range;
  /* Null until it is first used. */
  struct block *blocks;
  uint32_t free[BUDDY_ORDERS];
};

/* Null if there is no room. */
struct block *__lbox_buddy_take(struct buddy *b, size_t size);
void __lbox_buddy_free(struct buddy *b, struct block *block);
/* The block, free or live, that holds an address of the range. May be null. */
struct block *__lbox_buddy_find(const struct buddy *b, uintptr_t address);

static inline struct range block_range(const struct buddy *b,
                                       const struct block *block) {
  uintptr_t start = b->range.start + (block - b->blocks) * GRANULE;
  return (struct range){start, start + ((size_t)GRANULE << block->order)};
}

#endif
