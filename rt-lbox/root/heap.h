/* SPDX-License-Identifier: MIT */
/* The memory system calls, for a compartment. They act only on its heap. */
#ifndef LBOX_RT_HEAP_H
#define LBOX_RT_HEAP_H

#include "rt-lbox/root/compartment.h"

/*
 * Each takes the call's arguments, and returns -EPERM for what it forbids. The
 * lock is held.
 */
long __lbox_mmap(struct lbox_compartment *c, const long a[6]);
long __lbox_munmap(struct lbox_compartment *c, const long a[6]);
long __lbox_mprotect(struct lbox_compartment *c, const long a[6]);
long __lbox_mremap(struct lbox_compartment *c, const long a[6]);
long __lbox_madvise(struct lbox_compartment *c, const long a[6]);

#endif
