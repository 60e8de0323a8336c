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

#endif
