/* SPDX-License-Identifier: MIT */
/*
 * What the root does for the compartment that holds main: it starts its threads
 * and passes it signals. The compartment is no more trusted than any other.
 */
#ifndef LBOX_RT_MAIN_H
#define LBOX_RT_MAIN_H

#include "rt-lbox/root/own.h"
#include <features.h>

/*
 * Makes a request that a longjmp from a later handler can come back to, as the
 * first on this strand. Ends the process if c faults.
 */
uintptr_t __lbox_run_main(struct lbox_compartment *c, enum lbox_request request,
                          uintptr_t argument);

/*
 * Would dropping this thread's open calls, down to where c was first entered on
 * that strand, cut the root's own code short? Then c faults, and the process
 * ends.
 */
void __lbox_check_may_leave(struct lbox_compartment *c, unsigned depth);

/* The signals for which the root has handlers. */
uint64_t __lbox_roots_signals(void);

system_call __lbox_jump, __lbox_set_handler;
/* Linked only if the compartment has pthread_create. */
weak system_call __lbox_spawn, __lbox_leave_others, __lbox_end_own_thread;

/* A system call that no policy grants. May return NOT_ANSWERED. */
weak long __lbox_answer_main(struct lbox_compartment *c, long number,
                             const long a[6]);

#endif
