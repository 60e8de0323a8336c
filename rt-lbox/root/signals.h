/* SPDX-License-Identifier: MIT */
/* Every signal that has a handler comes to the runtime first. */
#ifndef LBOX_RT_SIGNALS_H
#define LBOX_RT_SIGNALS_H

#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/thread.h"
#include <features.h>
#include <ucontext.h>

/* Makes a thread look at its deadlines and questions. Linux never raises it. */
#define SIGKICK SIGSTKFLT
/* musl's, for pthread_cancel. */
#define SIGNAL_OF_CANCEL 33

#define SIGNAL_BIT(signal) (1UL << ((signal)-1))
#define ALL_SIGNALS (~0UL)
#define FAULT_SIGNALS                                                          \
  (SIGNAL_BIT(SIGSEGV) | SIGNAL_BIT(SIGBUS) | SIGNAL_BIT(SIGILL) |             \
   SIGNAL_BIT(SIGTRAP) | SIGNAL_BIT(SIGFPE))
/* The program cannot block or ignore these. */
#define RUNTIME_SIGNALS (FAULT_SIGNALS | SIGNAL_BIT(SIGKICK))
#define PROGRAM_SIGNALS (~RUNTIME_SIGNALS)

enum { SIGNAL_LIMIT = 65, REG_GP = 3, REG_T0 = 5 };

static inline bool is_fault(const siginfo_t *info) {
  return (SIGNAL_BIT(info->si_signo) & FAULT_SIGNALS) && info->si_code > 0;
}

static inline bool is_handler(const void *handler) {
  return handler != SIG_DFL && handler != SIG_IGN;
}

static inline uint64_t set_signal_mask(uint64_t mask) {
  uint64_t old = 0;
  KERNEL(rt_sigprocmask, SIG_SETMASK, (long)&mask, (long)&old, sizeof mask);
  return old;
}

/* The runtime's own signals come even then, and must not reach the holder. */
static inline bool blocks_all(const ucontext_t *context) {
  return (context->uc_sigmask.__bits[0] | RUNTIME_SIGNALS |
          SIGNAL_BIT(SIGKILL) | SIGNAL_BIT(SIGSTOP)) == ALL_SIGNALS;
}

static inline uint32_t *state_of(const ucontext_t *context) {
  return (uint32_t *)((char *)context + LBOX_UCONTEXT_STATE_OFFSET);
}

/* After SIGILL. The code itself may not be readable. */
static inline uint32_t instruction_of(const ucontext_t *context) {
  return *(const uint32_t *)((const char *)context +
                             LBOX_UCONTEXT_INSTRUCTION_OFFSET);
}

static inline unsigned label_of(const ucontext_t *context) {
  return LBOX_STATE_P(*state_of(context));
}

/* As if the context had been running in that label's code. */
static inline void set_label(ucontext_t *context, unsigned label) {
  *state_of(context) = label << LBOX_STATE_P_SHIFT | label
                                                         << LBOX_STATE_F_SHIFT;
}

/*
 * Whose code the context goes on with. Just after the root has returned to a
 * compartment, the label is still the root's.
 */
unsigned __lbox_next_label(const ucontext_t *context);

/* Is the context between the two ends of one of the root's gates? */
bool __lbox_is_in_root_gate(const ucontext_t *context);

/* The root's handler for each of the holder's, if main is in a compartment. */
weak void __lbox_pass_signal_on(int number, siginfo_t *info,
                                ucontext_t *context);

void __lbox_catch_signals(void);
uint64_t __lbox_signals_handled_but_by(const void *handler);
void __lbox_kick(const struct thread *t);

/* The root's system calls. */
long __lbox_sigaction(const long a[6]);
long __lbox_sigprocmask(const long a[6]);
long __lbox_sigaltstack(const long a[6]);

/* musl asks this, so as to put a cancellation off. */
int __lbox_gate_is_open(void);

#endif
