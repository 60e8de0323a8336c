/* SPDX-License-Identifier: MIT */
/*
 * The memory system calls. A compartment's malloc runs inside it, on top of
 * these, so the root never reads an allocator's metadata.
 */
#define _GNU_SOURCE
#include "rt-lbox/root/heap.h"
#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/pages.h"
#include <errno.h>

enum {
  PRIVATE = MAP_PRIVATE | MAP_ANONYMOUS,
  HINTS = MAP_POPULATE | MAP_STACK | MAP_NORESERVE,
};

/* The pages that a call names, and how many bytes of them are mapped. */
struct target {
  struct range range;
  size_t mapped;
};

/* Returns 0 if the compartment may change the range, or else the error. */
static long find_target(const struct lbox_compartment *c, uintptr_t start,
                        size_t size, struct target *target) {
  if (!is_in_heap(c, start, size))
    return -EPERM;
  if (start != page_down(start))
    return -EINVAL;
  *target = (struct target){{start, page_up(start + size)}, 0};
  for (const unsigned char *page = page_at(c, start);
       page != page_at(c, target->range.end); page++) {
    if (*page && !is_compartments_own(*page))
      return -EPERM;
    target->mapped += *page ? LBOX_PAGE_SIZE : 0;
  }
  return 0;
}

/* The same, for a range that must be mapped throughout. */
static long find_mapped(const struct lbox_compartment *c, const long a[6],
                        struct range *range) {
  struct target target = {0};
  long error = find_target(c, a[0], a[1], &target);
  *range = target.range;
  return !error && target.mapped != range_size(target.range) ? -ENOMEM : error;
}

/* The hardware cannot write a page that it cannot read. */
static int effective(long protection) {
  return protection & PROT_WRITE ? PAGE_DATA : (int)protection;
}

long __lbox_mmap(struct lbox_compartment *c, const long a[6]) {
  long protection = a[2], flags = a[3];
  if ((protection & ~PAGE_DATA) ||
      (flags & ~(PRIVATE | MAP_SHARED | MAP_FIXED | HINTS)))
    return -EPERM;
  if (!a[1])
    return -EINVAL;
  uintptr_t start =
      flags & MAP_FIXED ? (uintptr_t)a[0] : __lbox_find_free(c, a[1]);
  if (!start && !(flags & MAP_FIXED))
    return -ENOMEM;
  struct target target;
  long error = find_target(c, start, a[1], &target);
  if (error)
    return error;
  if (c->heap_size + range_size(target.range) - target.mapped > c->heap_limit)
    return -ENOMEM;

  int use = (flags & (PRIVATE | MAP_SHARED)) == PRIVATE ? PAGE_ANONYMOUS
                                                        : PAGE_MAPPED;
  error = __lbox_map_pages(c, target.range, use | effective(protection),
                           flags & ~MAP_FIXED, a[4], a[5]);
  return error ? error : (long)start;
}

long __lbox_munmap(struct lbox_compartment *c, const long a[6]) {
  struct target target;
  long error = a[1] ? find_target(c, a[0], a[1], &target) : -EINVAL;
  if (!error)
    __lbox_free_pages(c, target.range);
  return error;
}

long __lbox_mprotect(struct lbox_compartment *c, const long a[6]) {
  struct range r;
  long error = a[2] & ~PAGE_DATA ? -EPERM : find_mapped(c, a, &r);
  if (error || (error = KERNEL(mprotect, a[0], a[1], a[2])))
    return error;
  for (unsigned char *page = page_at(c, r.start); page != page_at(c, r.end);
       page++)
    *page = (*page & PAGE_USE) | effective(a[2]);
  return 0;
}

long __lbox_madvise(struct lbox_compartment *c, const long a[6]) {
  struct range r;
  bool is_plain =
      (a[2] >= MADV_NORMAL && a[2] <= MADV_DONTNEED) || a[2] == MADV_FREE;
  long error = is_plain ? find_mapped(c, a, &r) : -EPERM;
  return error ? error : KERNEL(madvise, a[0], a[1], a[2]);
}

/*
 * Moving or growing a mapping in the kernel would leave a hole, if only for a
 * moment. So anonymous memory grows by mapping what follows it, and a caller
 * that hears ENOMEM, as realloc may, copies.
 */
long __lbox_mremap(struct lbox_compartment *c, const long a[6]) {
  struct range old;
  long error = a[3] & ~MREMAP_MAYMOVE ? -EPERM : find_mapped(c, a, &old);
  if (error || !a[1] || !a[2])
    return error ? error : -EINVAL;
  struct target wanted;
  if (find_target(c, a[0], a[2], &wanted))
    return -ENOMEM;
  if (wanted.range.end < old.end)
    __lbox_free_pages(c, (struct range){wanted.range.end, old.end});
  if (wanted.range.end <= old.end)
    return a[0];

  int state = *page_at(c, old.end - 1);
  if ((state & PAGE_USE) != PAGE_ANONYMOUS || wanted.mapped != range_size(old))
    return -ENOMEM;
  long more =
      __lbox_mmap(c, (long[6]){old.end, wanted.range.end - old.end,
                               state & PAGE_DATA, PRIVATE | MAP_FIXED, -1});
  return failed(more) ? more : a[0];
}
