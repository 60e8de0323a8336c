/* SPDX-License-Identifier: MIT */
/* The start of a compartment's life. */
#ifndef LBOX_RT_START_H
#define LBOX_RT_START_H

#include "rt-lbox/root/compartment.h"

/* Its memory is as in the program's file. If this goes wrong, it faults. */
void __lbox_start_libc(struct lbox_compartment *c);

#endif
