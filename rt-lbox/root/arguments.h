/* SPDX-License-Identifier: MIT */
/*
 * Private copies of what a system call's arguments point to, which the
 * compartment's other threads cannot change after a check. Each function
 * returns 0 or an error.
 */
#ifndef LBOX_RT_ARGUMENTS_H
#define LBOX_RT_ARGUMENTS_H

#include "rt-lbox/root/compartment.h"

long __lbox_fetch(struct lbox_compartment *c, void *to, uintptr_t from,
                  size_t size);
long __lbox_deliver(struct lbox_compartment *c, uintptr_t to, const void *from,
                    size_t size);
/* The room is for the string and its NUL. */
long __lbox_fetch_string(struct lbox_compartment *c, char *to, uintptr_t from,
                         size_t room);

/*
 * The first statement of a function with such a copy among its variables. A
 * compartment may choose how deep the root's stack is, and so large a frame
 * could step over its guard.
 */
#define PROBE_FRAME() __lbox_probe_stack((uintptr_t)__builtin_frame_address(0))
void __lbox_probe_stack(uintptr_t from);

#endif
