/* SPDX-License-Identifier: MIT */
/* Says on stderr what a compartment was refused. Each returns -EPERM. */
#ifndef LBOX_RT_REFUSAL_H
#define LBOX_RT_REFUSAL_H

#include "rt-lbox/root/compartment.h"

/* Null if the number names no call. */
const char *__lbox_call_name(long number);

/* Names each call once. */
long __lbox_refuse_call(struct lbox_compartment *c, long number);

/*
 * Names a path or an address too, which may hold any bytes. The reason follows
 * "which".
 */
long __lbox_refuse_on(struct lbox_compartment *c, long number,
                      const char *subject, const char *reason);

#endif
