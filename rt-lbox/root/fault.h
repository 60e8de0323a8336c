/* SPDX-License-Identifier: MIT */
/* Faults that the hardware raises. */
#ifndef LBOX_RT_FAULT_H
#define LBOX_RT_FAULT_H

#include <stdbool.h>

void __lbox_catch_faults(void);

/* Is this one of the signals that the runtime must be the one to handle? */
bool __lbox_is_fault(long signal);

#endif
