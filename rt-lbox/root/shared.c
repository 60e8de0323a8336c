/* SPDX-License-Identifier: MIT */
/*
 * Every member can write all of a shared heap, so nothing in it says what is
 * allocated. The root keeps that, and each block's owner. Each member allocates
 * from a slice of its own, so none can use up or fragment another's room.
 */
#define _GNU_SOURCE
#include "rt-lbox/root/shared.h"
#include "rt-lbox/root/buddy.h"
#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/lock.h"
#include "rt-lbox/root/memory.h"
#include "rt-lbox/root/report.h"
#include <string.h>

/* A freed block of this size or more is given back to the kernel. */
#define MIN_RETURNED_SIZE (4UL << 20)

extern const struct lbox_heap_row __lbox_heaps[];

static struct heap {
  const struct lbox_heap_row *row;
  struct range range;
  /* The root's comes first. */
  struct buddy *slices;
  /* By the index of a compartment that reaches it. */
  unsigned char *slice_of;
} *heaps, *heaps_end;

static bool is_member(const struct lbox_compartment *c, const struct heap *h) {
  return LBOX_DOMINATES(c->label, h->row->label);
}

size_t __lbox_count_heaps(void) {
  size_t count = 0;
  while (__lbox_heaps[count].name)
    count++;
  return count;
}

static void map_heap(struct heap *h) {
  size_t count = 1, size = h->row->size;
  h->slice_of = __lbox_map_records(__lbox_count + 1);
  FOR_EACH_COMPARTMENT (c)
    if (is_member(c, h))
      h->slice_of[c->index] = count++;
  /* It has a guard page at each end. */
  uintptr_t start = __lbox_reserve_records(count * size + 2 * LBOX_PAGE_SIZE) +
                    LBOX_PAGE_SIZE;
  h->range = (struct range){start, start + count * size};
  if (KERNEL(mprotect, start, count * size, PAGE_DATA))
    __lbox_stop("cannot map the shared heap '%s'", h->row->name);
  __lbox_add_region(h->range, PAGE_DATA, h->row->label);
  h->slices = __lbox_map_records(count * sizeof *h->slices);
  for (size_t i = 0; i != count; i++, start += size)
    h->slices[i].range = (struct range){start, start + size};
}

void __lbox_map_heaps(void) {
  size_t count = __lbox_count_heaps();
  heaps = heaps_end = count ? __lbox_map_records(count * sizeof *heaps) : NULL;
  for (size_t i = 0; i != count; i++) {
    heaps_end->row = &__lbox_heaps[i];
    map_heap(heaps_end++);
  }
}

long __lbox_allocate_shared(const struct lbox_compartment *c, const char *name,
                            size_t size) {
  const struct heap *h = heaps;
  while (h != heaps_end && strcmp(name, h->row->name) != 0)
    h++;
  if (h == heaps_end || !is_member(c, h))
    return h == heaps_end ? -ENOENT : -EPERM;
  struct buddy *slice = &h->slices[h->slice_of[c->index]];
  __lbox_lock();
  struct block *block = __lbox_buddy_take(slice, size);
  if (block)
    block->owner = c->label;
  long start = block ? (long)block_range(slice, block).start : -ENOMEM;
  __lbox_unlock();
  return start;
}

struct place {
  const struct heap *heap;
  struct buddy *slice;
  /* Null unless it is live. */
  struct block *block;
  size_t offset;
};

/* The lock is held. */
static struct place find(const struct lbox_compartment *c, uintptr_t address) {
  for (const struct heap *h = heaps; h != heaps_end; h++)
    if (range_holds(h->range, address) && is_member(c, h)) {
      struct buddy *slice =
          &h->slices[(address - h->range.start) / h->row->size];
      struct block *block = __lbox_buddy_find(slice, address);
      if (block && block->state == LIVE_BLOCK)
        return (struct place){h, slice, block,
                              address - block_range(slice, block).start};
    }
  return (struct place){0};
}

static long check_owner(const struct lbox_compartment *c, struct place p) {
  if (!p.block || p.offset)
    return -EINVAL;
  return LBOX_DOMINATES(c->label, p.block->owner) ? 0 : -EPERM;
}

static void release(struct buddy *slice, struct block *block) {
  struct range r = block_range(slice, block);
  if (range_size(r) >= MIN_RETURNED_SIZE)
    KERNEL(madvise, r.start, range_size(r), MADV_DONTNEED);
  __lbox_buddy_free(slice, block);
}

long __lbox_free_shared(const struct lbox_compartment *c, uintptr_t start) {
  __lbox_lock();
  struct place p = find(c, start);
  long error = check_owner(c, p);
  if (!error)
    release(p.slice, p.block);
  __lbox_unlock();
  return error;
}

long __lbox_give_shared(const struct lbox_compartment *c, uintptr_t start,
                        size_t label) {
  const struct lbox_compartment *heir =
      label <= LBOX_LABEL_MASK ? __lbox_by_label[label] : NULL;
  __lbox_lock();
  struct place p = find(c, start);
  long error = check_owner(c, p);
  if (!error && !(heir && is_member(heir, p.heap)))
    error = -ENOENT;
  if (!error)
    p.block->owner = label;
  __lbox_unlock();
  return error;
}

long __lbox_measure_shared(const struct lbox_compartment *c,
                           uintptr_t address) {
  __lbox_lock();
  struct place p = find(c, address);
  size_t size =
      p.block && p.offset < p.block->size ? p.block->size - p.offset : 0;
  __lbox_unlock();
  return (long)size;
}

void __lbox_free_all_shared(const struct lbox_compartment *c) {
  for (const struct heap *h = heaps; h != heaps_end; h++)
    for (uintptr_t at = h->range.start;
         is_member(c, h) && at != h->range.end;) {
      struct buddy *slice = &h->slices[(at - h->range.start) / h->row->size];
      struct block *block = __lbox_buddy_find(slice, at);
      at = block ? block_range(slice, block).end : slice->range.end;
      if (block && block->state == LIVE_BLOCK && block->owner == c->label)
        release(slice, block);
    }
}
