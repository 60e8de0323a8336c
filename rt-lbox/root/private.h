/* SPDX-License-Identifier: MIT */
/*
 * Thread labels. They take the highest bits of a label, which are set in all
 * data that threads share, and clear in all code. An isolated thread has half
 * of them, and so has its private memory, which no other half then dominates.
 */
#ifndef LBOX_RT_PRIVATE_H
#define LBOX_RT_PRIVATE_H

#include "rt-lbox/root/pages.h"
#include "rt-lbox/root/thread.h"

/* From the linker. */
extern const uint64_t __lbox_thread_bits;

static inline unsigned thread_bits(void) {
  return LBOX_LABEL_MASK & ~(LBOX_LABEL_MASK >> __lbox_thread_bits);
}

/* As __lbox_map_guarded, with this thread's label if it has one. */
struct range __lbox_map_private(struct lbox_compartment *c, int use,
                                size_t size);

/* Has the page, an element of c->pages, a label that this thread reaches? */
static inline bool is_threads_page(const struct lbox_compartment *c,
                                   const unsigned char *page) {
  return (*page & PAGE_LABELLED) &&
         LBOX_DOMINATES(__lbox_self->label, c->thread_labels[page - c->pages]);
}

/* Each returns minus an error on failure. */
long __lbox_isolate_thread(const struct lbox_compartment *asker, size_t number);
long __lbox_allocate_private(struct lbox_compartment *c, size_t size);
long __lbox_free_private(struct lbox_compartment *c, uintptr_t start);

#endif
