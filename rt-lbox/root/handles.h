/* SPDX-License-Identifier: MIT */
/* Handles: what a compartment holds in place of a pointer. */
#ifndef LBOX_RT_HANDLES_H
#define LBOX_RT_HANDLES_H

#include "rt-lbox/root/compartment.h"

/*
 * A type of 0 fits any. Each returns 0 on failure.
 *
 * A handle that lasts for one call is valid only on that call's thread. Another
 * could still be using the pointer when the call has returned and the object is
 * gone.
 */
uintptr_t __lbox_seal(struct lbox_compartment *c, uintptr_t pointer,
                      uint64_t type, const struct thread *only_on);
uintptr_t __lbox_unseal(struct lbox_compartment *c, uintptr_t handle,
                        uint64_t type);

/* The lock is held. */
void __lbox_drop_all_handles(struct lbox_compartment *c);

#endif
