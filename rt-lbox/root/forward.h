/* SPDX-License-Identifier: MIT */
/* System calls that are made for a compartment, and end if it faults. */
#ifndef LBOX_RT_FORWARD_H
#define LBOX_RT_FORWARD_H

#include "rt-lbox/root/compartment.h"
#include <ucontext.h>

/* The hardware checks every access that the call makes against the label. */
long __lbox_forward_as(struct lbox_compartment *c, unsigned label, long number,
                       const long a[6]);

static inline long forward(struct lbox_compartment *c, long number,
                           const long a[6]) {
  return __lbox_forward_as(c, c->label, number, a);
}

/* For a call whose every pointer is to the root's copy, or has been checked. */
#define FORWARD_AS_ROOT(c, number, ...)                                        \
  __lbox_forward_as(c, LBOX_LABEL_TOP, number, (long[6]){__VA_ARGS__})

/* After a signal: a call that was about to start, or to restart, looks again.
 */
void __lbox_recheck_forwarded(ucontext_t *context);
/* If the context would restart a call for c, makes that fail with EINTR. */
void __lbox_interrupt_forwarded(ucontext_t *context,
                                const struct lbox_compartment *c);

#endif
