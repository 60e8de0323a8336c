/* SPDX-License-Identifier: MIT */
/* The runtime that each compartment has a copy of. */
#ifndef LBOX_RT_GUEST_H
#define LBOX_RT_GUEST_H

#include "rt-lbox/protocol.h"

extern const struct lbox_startup *__lbox_startup;

void __lbox_adopt_first_thread(void);
uintptr_t __lbox_begin_thread(int id);
int __lbox_thread_id(void);
void __lbox_end_thread(void);
void __lbox_fork(int phase);

#endif
