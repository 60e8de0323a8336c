/* SPDX-License-Identifier: MIT */
/*
 * The pages of a compartment's reservation. All that it ever maps lies there,
 * and a free page is still mapped, inaccessible, so that the kernel puts
 * nothing else there. Memory that was a compartment's when checked cannot
 * become another's.
 *
 * Whoever changes a page holds the lock.
 */
#ifndef LBOX_RT_PAGES_H
#define LBOX_RT_PAGES_H

#include "rt-lbox/root/compartment.h"
#include <sys/mman.h>

/* The byte of a page is 0 if it is free, or else its use and its protection. */
enum {
  PAGE_DATA = PROT_READ | PROT_WRITE,
  /* In place of the protection: data, but only for one thread label. */
  PAGE_LABELLED = 0x08,
  PAGE_USE = 0xf0,
  PAGE_ANONYMOUS = 0x10, /* the compartment's own private memory */
  PAGE_MAPPED = 0x20,    /* its other mappings */
  /* The compartment cannot unmap or protect the rest. */
  PAGE_STACK = 0x30,
  PAGE_TRANSFER = 0x40,
  PAGE_STACK_GUARD = 0x50,
  PAGE_TRANSFER_GUARD = 0x60,
  PAGE_PRIVATE = 0x70, /* from lbox_private_alloc */
};

static inline uintptr_t page_down(uintptr_t address) {
  return address & -LBOX_PAGE_SIZE;
}

static inline uintptr_t page_up(uintptr_t address) {
  return page_down(address + LBOX_PAGE_SIZE - 1);
}

static inline unsigned char *page_at(const struct lbox_compartment *c,
                                     uintptr_t address) {
  return c->pages + (address - c->reservation.start) / LBOX_PAGE_SIZE;
}

static inline bool is_compartments_own(unsigned char page) {
  return page && (page & PAGE_USE) <= PAGE_MAPPED;
}

void __lbox_reserve(struct lbox_compartment *c);

/* The lowest free range of this size in the heap, or 0. */
uintptr_t __lbox_find_free(struct lbox_compartment *c, size_t size);

/* As mmap with MAP_FIXED. On failure the range is free. */
long __lbox_map_pages(struct lbox_compartment *c, struct range r, int state,
                      long flags, long fd, long offset);
void __lbox_free_pages(struct lbox_compartment *c, struct range r);
void __lbox_free_all_pages(struct lbox_compartment *c);

/*
 * Zeroed pages for a stack, with a guard below, or for copies, with a guard
 * above. These take the lock themselves. The range is empty if there is no
 * room.
 */
struct range __lbox_map_guarded(struct lbox_compartment *c, int use,
                                size_t size);
void __lbox_free_guarded(struct lbox_compartment *c, struct range r);

/* Makes a page that the root is using readable and writable, whatever it was.
 */
bool __lbox_patch_page(const struct lbox_compartment *c, uintptr_t address);

#endif
