/* SPDX-License-Identifier: MIT */
/* The shared heaps of the policy. Each function returns minus an error on
 * failure. */
#ifndef LBOX_RT_SHARED_H
#define LBOX_RT_SHARED_H

#include "rt-lbox/root/compartment.h"

size_t __lbox_count_heaps(void);
void __lbox_map_heaps(void);

long __lbox_allocate_shared(const struct lbox_compartment *c, const char *name,
                            size_t size);
long __lbox_free_shared(const struct lbox_compartment *c, uintptr_t start);
long __lbox_give_shared(const struct lbox_compartment *c, uintptr_t start,
                        size_t label);
long __lbox_measure_shared(const struct lbox_compartment *c, uintptr_t address);

/* Frees the blocks that c owns. The lock is held. */
void __lbox_free_all_shared(const struct lbox_compartment *c);

#endif
