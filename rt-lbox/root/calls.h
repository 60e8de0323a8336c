/* SPDX-License-Identifier: MIT */
/* The system calls whose checks are too small for a file of their own. */
#ifndef LBOX_RT_CALLS_H
#define LBOX_RT_CALLS_H

#include "rt-lbox/root/compartment.h"

system_call __lbox_map_memory, __lbox_msync, __lbox_futex, __lbox_ioctl,
    __lbox_prlimit64, __lbox_pipe2, __lbox_socketpair, __lbox_exit;

/* For write and writev. */
long __lbox_write(struct lbox_compartment *c, long number, const long a[6]);

#endif
