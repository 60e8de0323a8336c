/* SPDX-License-Identifier: MIT */
/*
 * Hands out the pages of a compartment's heap. Its malloc runs inside it, on
 * top of these, so the root never reads an allocator's metadata.
 *
 * The root keeps a byte for each page: 0 if it is free, or else its flags and
 * protection. A free page is still mapped, inaccessible, so that the kernel
 * puts nothing else there.
 */
#define _GNU_SOURCE
#include "rt-lbox/root/heap.h"
#include "rt-lbox/root/files.h"
#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/memory.h"
#include "rt-lbox/root/report.h"
#include <errno.h>
#include <string.h>
#include <sys/mman.h>

enum {
  MAPPED = 0x80,
  ANONYMOUS = 0x40, /* and private */
  DATA = PROT_READ | PROT_WRITE,
  EMPTY = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE,
};

static unsigned char *page_at(const struct lbox_compartment *c,
                              uintptr_t address) {
  return c->pages + (address - c->heap.start) / LBOX_PAGE_SIZE;
}

size_t __lbox_heap_extent(const struct lbox_compartment *c, uintptr_t address,
                          size_t limit, int protection) {
  uintptr_t end = page_down(address);
  int wanted = MAPPED | protection;
  while (end != c->heap.end && (*page_at(c, end) & wanted) == wanted) {
    end += LBOX_PAGE_SIZE;
    if (end - address >= limit)
      return limit;
  }
  return end > address ? end - address : 0;
}

static bool is_in_heap(const struct lbox_compartment *c, uintptr_t start,
                       size_t size) {
  return range_holds(c->heap, start) && size <= c->heap.end - start;
}

/* 0 if the range is whole pages of c's that are mapped, or else the error. */
static long check_mapped(const struct lbox_compartment *c, uintptr_t start,
                         size_t size) {
  if (!is_in_heap(c, start, size))
    return -EPERM;
  if (start != page_down(start))
    return -EINVAL;
  return __lbox_heap_extent(c, start, size, PROT_NONE) == size ? 0 : -ENOMEM;
}

static void record(struct lbox_compartment *c, uintptr_t start, size_t size,
                   int state) {
  unsigned char *first = page_at(c, start);
  memset(first, state, page_up(size) / LBOX_PAGE_SIZE);
  if (!state && (size_t)(first - c->pages) < c->first_free_page)
    c->first_free_page = first - c->pages;
}

static size_t count_free(const unsigned char *page, size_t limit) {
  size_t count = 0;
  while (count != limit && !page[count])
    count++;
  return count;
}

/* The lowest free range of this size, or 0. */
static uintptr_t find_free(struct lbox_compartment *c, size_t size) {
  if (size > c->heap.end - c->heap.start)
    return 0;
  size_t wanted = page_up(size) / LBOX_PAGE_SIZE;
  const unsigned char *end = page_at(c, c->heap.end);
  const unsigned char *page = c->pages + c->first_free_page;
  for (bool is_first = true; (page = memchr(page, 0, end - page));
       is_first = false) {
    if (is_first)
      c->first_free_page = page - c->pages;
    if (wanted > (size_t)(end - page))
      break;
    size_t found = count_free(page, wanted);
    if (found == wanted)
      return c->heap.start + (page - c->pages) * LBOX_PAGE_SIZE;
    page += found;
  }
  return 0;
}

/* A new mapping is the root's until it is relabelled. */
static long map_over(const struct lbox_compartment *c, uintptr_t start,
                     size_t size, long protection, long flags, long fd,
                     long offset) {
  long result =
      KERNEL(mmap, start, size, protection, flags | MAP_FIXED, fd, offset);
  if (failed(result))
    return result;
  return KERNEL(prctl, LBOX_PR_RELABEL, start, page_up(size), c->label);
}

/* A hole in the reservation could be filled with the root's memory. */
static void release(struct lbox_compartment *c, uintptr_t start, size_t size) {
  if (failed(map_over(c, start, size, PROT_NONE, EMPTY, -1, 0)))
    __lbox_stop("cannot unmap memory of compartment '%s'", c->name);
  record(c, start, size, 0);
}

/* The hardware cannot write a page that it cannot read. */
static int effective(long protection) {
  return protection & PROT_WRITE ? DATA : (int)protection;
}

long __lbox_mmap(struct lbox_compartment *c, const long a[6]) {
  uintptr_t start = a[0];
  size_t size = a[1];
  long protection = a[2], flags = a[3], fd = a[4];
  if ((protection & ~DATA) ||
      (flags & ~(MAP_SHARED | MAP_FIXED | MAP_POPULATE | MAP_STACK | EMPTY)))
    return -EPERM;
  if (!(flags & MAP_ANONYMOUS) && !__lbox_holds_file(c, fd))
    return -EPERM;
  if (!size)
    return -EINVAL;
  if (!(flags & MAP_FIXED))
    start = find_free(c, size);
  else if (!is_in_heap(c, start, size))
    return -EPERM;
  else if (start != page_down(start))
    return -EINVAL;
  if (!start)
    return -ENOMEM;

  long result = map_over(c, start, size, protection, flags, fd, a[5]);
  if (failed(result)) {
    release(c, start, size);
    return result;
  }
  bool is_anonymous = (flags & (MAP_ANONYMOUS | MAP_SHARED)) == MAP_ANONYMOUS;
  record(c, start, size,
         MAPPED | (is_anonymous ? ANONYMOUS : 0) | effective(protection));
  return (long)start;
}

long __lbox_munmap(struct lbox_compartment *c, const long a[6]) {
  if (!is_in_heap(c, a[0], a[1]))
    return -EPERM;
  if (!a[1] || a[0] % LBOX_PAGE_SIZE)
    return -EINVAL;
  release(c, a[0], a[1]);
  return 0;
}

long __lbox_mprotect(struct lbox_compartment *c, const long a[6]) {
  long result = a[2] & ~DATA ? -EPERM : check_mapped(c, a[0], a[1]);
  if (!result)
    result = KERNEL(mprotect, a[0], a[1], a[2]);
  for (size_t done = 0; !result && done < (size_t)a[1];
       done += LBOX_PAGE_SIZE) {
    unsigned char *page = page_at(c, a[0] + done);
    *page = (*page & ~DATA) | effective(a[2]);
  }
  return result;
}

long __lbox_madvise(struct lbox_compartment *c, const long a[6]) {
  bool is_plain =
      (a[2] >= MADV_NORMAL && a[2] <= MADV_DONTNEED) || a[2] == MADV_FREE;
  long result = is_plain ? check_mapped(c, a[0], a[1]) : -EPERM;
  return result ? result : KERNEL(madvise, a[0], a[1], a[2]);
}

/*
 * Moving or growing a mapping in the kernel would leave a hole, if only for a
 * moment. So anonymous memory grows by mapping what follows it, and a caller
 * that hears ENOMEM, as realloc may, copies.
 */
long __lbox_mremap(struct lbox_compartment *c, const long a[6]) {
  uintptr_t start = a[0];
  long result = a[3] & ~MREMAP_MAYMOVE ? -EPERM : check_mapped(c, start, a[1]);
  if (result)
    return result;
  if (!a[1] || !a[2])
    return -EINVAL;
  if (!is_in_heap(c, start, a[2]))
    return -ENOMEM;

  uintptr_t old_end = page_up(start + a[1]), new_end = page_up(start + a[2]);
  if (new_end < old_end)
    release(c, new_end, old_end - new_end);
  if (new_end <= old_end)
    return (long)start;

  size_t more = new_end - old_end, pages = more / LBOX_PAGE_SIZE;
  int state = *page_at(c, old_end - 1);
  if (!(state & ANONYMOUS) || count_free(page_at(c, old_end), pages) != pages)
    return -ENOMEM;
  result =
      __lbox_mmap(c, (long[6]){old_end, more, state & DATA,
                               MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1});
  return failed(result) ? result : (long)start;
}
