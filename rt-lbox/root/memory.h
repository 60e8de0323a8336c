/* SPDX-License-Identifier: MIT */
/* Whose memory is where. */
#ifndef LBOX_RT_MEMORY_H
#define LBOX_RT_MEMORY_H

#include "rt-lbox/root/compartment.h"

static inline uintptr_t page_down(uintptr_t address) {
  return address & -LBOX_PAGE_SIZE;
}

static inline uintptr_t page_up(uintptr_t address) {
  return page_down(address + LBOX_PAGE_SIZE - 1);
}

/* Generated code restores the top of a transfer area after each call. */
extern uintptr_t __lbox_transfer_top[LBOX_LABEL_MASK + 1];

/* Zeroed memory of the root's, for the runtime's records. */
void *__lbox_map_records(size_t size);

/* The program's header of this type, or null. */
const Elf64_Phdr *__lbox_find_header(unsigned type);

void __lbox_label_segments(void);
void __lbox_reserve(struct lbox_compartment *c);

/*
 * How many bytes from address on, up to limit, c can use with this protection.
 * c is not the root.
 */
size_t __lbox_extent(const struct lbox_compartment *c, uintptr_t address,
                     size_t limit, int protection);

static inline bool can_access(const struct lbox_compartment *c,
                              uintptr_t address, size_t size, int protection) {
  return is_root(c) || __lbox_extent(c, address, size, protection) == size;
}

/* The size of c's string with its NUL, or 0 if it has none within limit. */
size_t __lbox_string_size(const struct lbox_compartment *c, uintptr_t string,
                          size_t limit);

struct whereabouts {
  /* Null for public memory. */
  const struct lbox_compartment *owner;
  /* Null if the runtime did not put the memory there. */
  const char *part;
};
struct whereabouts __lbox_locate(uintptr_t address);

#endif
