/* SPDX-License-Identifier: MIT */
/* What the runtime says on stderr. All of it is safe in a signal handler. */
#ifndef LBOX_RT_REPORT_H
#define LBOX_RT_REPORT_H

#include "rt-lbox/root/compartment.h"

#define LBOX_PRINTF(position)                                                  \
  __attribute__((format(printf, position, (position) + 1)))

void __lbox_say(const char *format, ...) LBOX_PRINTF(1);

/* Ends the process by the signal, whatever the program has done with it. */
_Noreturn void __lbox_die(int signal);

/* The program cannot go on, and no compartment is to blame. */
_Noreturn void __lbox_stop(const char *format, ...) LBOX_PRINTF(1);

/* The lines of a report. */
void __lbox_say_culprit(const char *what, unsigned label);
void __lbox_say_place(const char *role, uintptr_t address);
/* The place, and whose memory it is. */
void __lbox_say_address(uintptr_t address);

/* Reports that c broke a rule of the runtime, at address unless that is 0. */
_Noreturn void __lbox_violation(const struct lbox_compartment *c,
                                uintptr_t address, const char *format, ...)
    LBOX_PRINTF(3);

#endif
