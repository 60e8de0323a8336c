/* SPDX-License-Identifier: MIT */
/* Each thread has at most one timer, which kicks it. */
#ifndef LBOX_RT_DEADLINE_H
#define LBOX_RT_DEADLINE_H

#include <ucontext.h>

/* After a kick. The context may be sent on to a call's fault value. */
void __lbox_check_deadlines(ucontext_t *context);

/* Stops the timer while the thread is parked, unless it has a call to end. */
void __lbox_pause_timer(void);
void __lbox_resume_timer(void);

/* Sends this thread its cancellation signal again, a little later. */
void __lbox_retry_cancel(void);

void __lbox_delete_timer(void);
/* In the child of a fork, which inherits no timer. */
void __lbox_forget_timer(void);

#endif
