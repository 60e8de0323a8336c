/* SPDX-License-Identifier: MIT */
/* The runtime that each compartment has a copy of. */
#ifndef LBOX_RT_GUEST_H
#define LBOX_RT_GUEST_H

#include "rt-lbox/protocol.h"
#include <features.h>

extern const struct lbox_startup *__lbox_startup;

/* The linker makes this a stub for the root's gate. */
long __lbox_system_call(long, long, long, long, long, long, long number);

/* Only the compartment that holds main has these. */
weak uintptr_t __lbox_serve_main(uintptr_t request, uintptr_t argument);
weak _Noreturn void __lbox_exit_thread(void *mapping, size_t size);
weak void __lbox_announce_abort(void);
/* It has called exit, not _exit, so the rest of the program is finished too. */
extern bool __lbox_is_exiting;

void __lbox_adopt_first_thread(void);
uintptr_t __lbox_begin_thread(int id);
int __lbox_thread_id(void);
void __lbox_end_thread(void);
void __lbox_fork(int phase);

#endif
