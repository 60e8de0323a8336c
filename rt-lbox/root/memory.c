/* SPDX-License-Identifier: MIT */
/*
 * Labels the program's segments, and gives each compartment a reservation:
 *
 *   guard | stack | guard | heap | guard | transfer area | guard
 *
 * All that a compartment ever maps lies in its reservation, which is never
 * unmapped. So memory that was its own when checked cannot become another's.
 * The stack is lowest, so a frame that skips the guard leaves the compartment.
 */
#define _GNU_SOURCE
#include "rt-lbox/root/memory.h"
#include "rt-lbox/root/heap.h"
#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/report.h"
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>

#define GUARD_SIZE (1UL << 20)
#define STACK_SIZE (8UL << 20)
#define MAX_RESERVATION (16UL << 30)
/* For all reservations: half of what Sv39 gives a process. */
#define ADDRESS_BUDGET (128UL << 30)

uintptr_t __lbox_transfer_top[LBOX_LABEL_MASK + 1];

#define FOR_EACH_HEADER(header)                                                \
  for (const Elf64_Phdr *header = (const Elf64_Phdr *)getauxval(AT_PHDR),      \
                        *last = header + getauxval(AT_PHNUM);                  \
       header != last; header++)

static long require(long result, const char *what) {
  if (failed(result))
    __lbox_stop("cannot %s: %s", what, strerror((int)-result));
  return result;
}

static uintptr_t map(size_t size, int protection) {
  return require(KERNEL(mmap, 0, size, protection,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1),
                 "reserve address space");
}

static void relabel(struct range r, unsigned label) {
  require(KERNEL(prctl, LBOX_PR_RELABEL, r.start, r.end - r.start, label),
          "label memory");
}

void *__lbox_map_records(size_t size) {
  return (void *)map(size, PROT_READ | PROT_WRITE);
}

const Elf64_Phdr *__lbox_find_header(unsigned type) {
  FOR_EACH_HEADER (header)
    if (header->p_type == type)
      return header;
  return NULL;
}

static struct segment segment_of(const Elf64_Phdr *header) {
  return (struct segment){
      {page_down(header->p_vaddr), page_up(header->p_vaddr + header->p_memsz)},
      PROT_READ | (header->p_flags & PF_W ? PROT_WRITE : 0) |
          (header->p_flags & PF_X ? PROT_EXEC : 0)};
}

void __lbox_label_segments(void) {
  FOR_EACH_HEADER (header) {
    unsigned label = LBOX_PF_LABEL(header->p_flags);
    if (header->p_type != PT_LOAD || label == LBOX_LABEL_TOP)
      continue;
    struct segment segment = segment_of(header);
    relabel(segment.range, label);
    FOR_EACH_COMPARTMENT (c) {
      if (!LBOX_DOMINATES(c->label, label))
        continue;
      if (c->segment_count == MAX_SEGMENTS)
        __lbox_stop("compartment '%s' has over %d segments", c->name,
                    MAX_SEGMENTS);
      c->segments[c->segment_count++] = segment;
    }
  }
}

static void make_writable(struct range r) {
  require(KERNEL(mprotect, r.start, r.end - r.start, PROT_READ | PROT_WRITE),
          "map memory");
}

void __lbox_reserve(struct lbox_compartment *c) {
  size_t size = (ADDRESS_BUDGET / (__lbox_count + 1)) & -GUARD_SIZE;
  if (size > MAX_RESERVATION)
    size = MAX_RESERVATION;
  uintptr_t start = map(size, PROT_NONE), end = start + size;
  c->reservation = (struct range){start, end};
  relabel(c->reservation, c->label);

  c->transfer = (struct range){end - size / 4, end - GUARD_SIZE};
  make_writable(c->transfer);
  c->transfer_floor = c->transfer.start;
  __lbox_transfer_top[c->label] = c->transfer.end;
  /* The root has a stack and a heap already. */
  if (is_root(c))
    return;
  c->stack =
      (struct range){start + GUARD_SIZE, start + GUARD_SIZE + STACK_SIZE};
  make_writable(c->stack);
  c->heap =
      (struct range){c->stack.end + GUARD_SIZE, c->transfer.start - GUARD_SIZE};
  c->pages = __lbox_map_records((c->heap.end - c->heap.start) / LBOX_PAGE_SIZE);
}

size_t __lbox_extent(const struct lbox_compartment *c, uintptr_t address,
                     size_t limit, int protection) {
  if (range_holds(c->heap, address))
    return __lbox_heap_extent(c, address, limit, protection);

  /* No two of these ranges touch, so the one that holds the start decides. */
  uintptr_t end = address;
  bool is_data = !(protection & PROT_EXEC);
  if (is_data && range_holds(c->stack, address))
    end = c->stack.end;
  else if (is_data && range_holds(c->transfer, address))
    end = c->transfer.end;
  else
    for (unsigned i = 0; i != c->segment_count; i++)
      if (range_holds(c->segments[i].range, address) &&
          !(protection & ~c->segments[i].protection))
        end = c->segments[i].range.end;
  return end - address < limit ? end - address : limit;
}

size_t __lbox_string_size(const struct lbox_compartment *c, uintptr_t string,
                          size_t limit) {
  if (is_root(c))
    return strlen((const char *)string) + 1;
  /* A page at a time, since the extent of a heap costs its length to find. */
  for (size_t size = 0; size < limit;) {
    uintptr_t at = string + size;
    size_t room = __lbox_extent(c, at, page_up(at + 1) - at, PROT_READ);
    size_t length = strnlen((const char *)at, room);
    size += length;
    if (length < room)
      return size < limit ? size + 1 : 0;
    if (!room)
      break;
  }
  return 0;
}

static const char *part_of_reservation(const struct lbox_compartment *c,
                                       uintptr_t address) {
  if (range_holds(c->stack, address))
    return "the stack";
  if (range_holds(c->heap, address))
    return __lbox_heap_extent(c, address, 1, PROT_NONE) ? "the heap"
                                                        : "the unmapped heap";
  if (range_holds(c->transfer, address))
    return "the copied arguments";
  if (address < c->stack.start)
    return "the guard below the stack";
  return address >= c->transfer.end ? "the guard after the copied arguments"
                                    : "a guard";
}

struct whereabouts __lbox_locate(uintptr_t address) {
  FOR_EACH_HEADER (header)
    if (header->p_type == PT_LOAD &&
        range_holds(segment_of(header).range, address))
      return (struct whereabouts){
          __lbox_by_label[LBOX_PF_LABEL(header->p_flags)],
          header->p_flags & PF_X   ? "the code"
          : header->p_flags & PF_W ? "the variables"
                                   : "the constants"};
  FOR_EACH_COMPARTMENT (c)
    if (range_holds(c->reservation, address))
      return (struct whereabouts){c, part_of_reservation(c, address)};
  return (struct whereabouts){&__lbox_root, NULL};
}
