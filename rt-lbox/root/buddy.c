/* SPDX-License-Identifier: MIT */
/* Splits blocks in halves, and joins a free one with its other half. */
#include "rt-lbox/root/buddy.h"
#include "rt-lbox/root/memory.h"

static size_t granules_of(const struct buddy *b) {
  return range_size(b->range) / GRANULE;
}

static void list(struct buddy *b, uint32_t index, unsigned order) {
  uint32_t next = b->free[order];
  b->blocks[index] =
      (struct block){.next = next, .order = order, .state = FREE_BLOCK};
  if (next)
    b->blocks[next - 1].previous = index + 1;
  b->free[order] = index + 1;
}

static void unlist(struct buddy *b, struct block *block) {
  *(block->previous ? &b->blocks[block->previous - 1].next
                    : &b->free[block->order]) = block->next;
  if (block->next)
    b->blocks[block->next - 1].previous = block->previous;
  block->state = NO_BLOCK;
}

struct block *__lbox_buddy_take(struct buddy *b, size_t size) {
  if (size > range_size(b->range))
    return NULL;
  if (!b->blocks) {
    b->blocks = __lbox_map_records(granules_of(b) * sizeof *b->blocks);
    list(b, 0, __builtin_ctzl(granules_of(b)));
  }
  unsigned wanted = 0;
  while ((size_t)GRANULE << wanted < size)
    wanted++;
  unsigned order = wanted;
  while (!b->free[order])
    if (++order == BUDDY_ORDERS)
      return NULL;

  uint32_t index = b->free[order] - 1;
  unlist(b, &b->blocks[index]);
  while (order-- != wanted)
    list(b, index + (1U << order), order);
  b->blocks[index] =
      (struct block){.size = size, .order = wanted, .state = LIVE_BLOCK};
  return &b->blocks[index];
}

void __lbox_buddy_free(struct buddy *b, struct block *block) {
  uint32_t index = block - b->blocks;
  unsigned order = block->order;
  block->state = NO_BLOCK;
  for (; 1UL << order != granules_of(b); index &= ~(1U << order++)) {
    struct block *other = &b->blocks[index ^ 1U << order];
    if (other->state != FREE_BLOCK || other->order != order)
      break;
    unlist(b, other);
  }
  list(b, index, order);
}

struct block *__lbox_buddy_find(const struct buddy *b, uintptr_t address) {
  size_t index = (address - b->range.start) / GRANULE;
  if (!b->blocks)
    return NULL;
  while (b->blocks[index].state == NO_BLOCK)
    index &= index - 1;
  return &b->blocks[index];
}
