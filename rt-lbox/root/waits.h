/* SPDX-License-Identifier: MIT */
/* The system calls that wait for any of several descriptors. */
#ifndef LBOX_RT_WAITS_H
#define LBOX_RT_WAITS_H

#include "rt-lbox/root/compartment.h"

system_call __lbox_ppoll, __lbox_pselect6, __lbox_epoll_pwait;

#endif
