/* SPDX-License-Identifier: MIT */
/* Function pointers, which are a different address in each compartment. */
#ifndef LBOX_RT_FUNCTIONS_H
#define LBOX_RT_FUNCTIONS_H

#include "rt-lbox/root/compartment.h"

/*
 * The receiver's address for the sender's function. 0 unless that is an entry
 * which both may call, and, if the sender is not the root, has this signature.
 */
uintptr_t __lbox_translate(uintptr_t function, uint64_t signature,
                           const struct lbox_compartment *sender,
                           const struct lbox_compartment *receiver);

/* Where code with this label must go to call the root's entry, or 0. */
uintptr_t __lbox_route_to(uintptr_t root_entry, unsigned label);

#endif
