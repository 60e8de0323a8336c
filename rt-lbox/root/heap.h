/* SPDX-License-Identifier: MIT */
/* The memory system calls, for a compartment. They act only on its heap. */
#ifndef LBOX_RT_HEAP_H
#define LBOX_RT_HEAP_H

#include "rt-lbox/root/compartment.h"

static inline bool is_in_heap(const struct lbox_compartment *c, uintptr_t start,
                              size_t size) {
  return range_holds(c->heap.range, start) && size <= c->heap.range.end - start;
}

/*
 * Each takes the call's arguments, and returns -EPERM for what it forbids. The
 * lock is held.
 */
system_call __lbox_mmap, __lbox_munmap, __lbox_mprotect, __lbox_mremap,
    __lbox_madvise;

#endif
