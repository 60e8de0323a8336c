/* SPDX-License-Identifier: MIT */
/* The variables of the environment that a compartment is given. */
#ifndef LBOX_RT_ENVIRONMENT_H
#define LBOX_RT_ENVIRONMENT_H

#include "rt-lbox/root/compartment.h"

/*
 * The "NAME=value" strings that c's policy names, ending with null. They are
 * chosen at start-up, so a reset brings back the same.
 */
char *const *__lbox_environment_of(struct lbox_compartment *c);

#endif
