/* SPDX-License-Identifier: MIT */
/* Faults that the hardware raises. */
#ifndef LBOX_RT_FAULT_H
#define LBOX_RT_FAULT_H

#include <signal.h>
#include <stdbool.h>
#include <ucontext.h>

/* Returns false if the fault is the root's own affair. */
bool __lbox_handle_fault(const siginfo_t *info, ucontext_t *context);

#endif
