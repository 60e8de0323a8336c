/* SPDX-License-Identifier: MIT */
/*
 * The system calls for signals. The compartment may send them only within this
 * process. It may not send or wait for one that the root handles, nor block one
 * of the runtime's.
 */
#define _GNU_SOURCE
#include "rt-lbox/root/calls.h"
#include "rt-lbox/main/main.h"
#include "rt-lbox/root/arguments.h"
#include "rt-lbox/root/forward.h"
#include "rt-lbox/root/refusal.h"
#include "rt-lbox/root/signals.h"
#include <sys/time.h>

static bool may_send(long process, long signal) {
  return process == KERNEL(getpid, 0) && signal >= 0 && signal < SIGNAL_LIMIT &&
         !(signal && (__lbox_roots_signals() & SIGNAL_BIT(signal)));
}

/* The kernel lets a process forge a fault for itself. */
static long queue_signal(struct lbox_compartment *c, const long a[6]) {
  siginfo_t info;
  long error = __lbox_fetch(c, &info, a[2], sizeof info);
  info.si_code = SI_QUEUE;
  return error ? error : KERNEL(rt_sigqueueinfo, a[0], a[1], (long)&info);
}

static long set_mask(struct lbox_compartment *c, const long a[6]) {
  uint64_t set = 0, old = 0;
  long error = a[1] ? __lbox_fetch(c, &set, a[1], sizeof set) : 0;
  if (!error)
    error = __lbox_sigprocmask(
        (long[6]){a[0], a[1] ? (long)&set : 0, (long)&old, a[3]});
  return error || !a[2] ? error : __lbox_deliver(c, a[2], &old, sizeof old);
}

static long suspend(struct lbox_compartment *c, const long a[6]) {
  uint64_t mask;
  long error = __lbox_fetch(c, &mask, a[0], sizeof mask);
  mask &= PROGRAM_SIGNALS;
  return error ? error
               : FORWARD_AS_ROOT(c, SYS_rt_sigsuspend, (long)&mask, a[1]);
}

static long take_signal(struct lbox_compartment *c, const long a[6]) {
  uint64_t set;
  struct timespec timeout;
  siginfo_t info = {0};
  if (__lbox_fetch(c, &set, a[0], sizeof set) ||
      (a[2] && __lbox_fetch(c, &timeout, a[2], sizeof timeout)))
    return -EFAULT;
  set &= PROGRAM_SIGNALS & ~__lbox_roots_signals();
  long signal = FORWARD_AS_ROOT(c, SYS_rt_sigtimedwait, (long)&set, (long)&info,
                                a[2] ? (long)&timeout : 0, a[3]);
  return !failed(signal) && a[1] && __lbox_deliver(c, a[1], &info, sizeof info)
             ? -EFAULT
             : signal;
}

static int signal_of_timer(long timer) {
  return timer == ITIMER_REAL      ? SIGALRM
         : timer == ITIMER_VIRTUAL ? SIGVTALRM
         : timer == ITIMER_PROF    ? SIGPROF
                                   : -1;
}

long __lbox_answer_main(struct lbox_compartment *c, long number,
                        const long a[6]) {
  bool allows = false;
  switch (number) {
  case LBOX_SYS_JUMP:
    return __lbox_jump(c, a);
  case LBOX_SYS_SPAWN:
    return __lbox_spawn ? __lbox_spawn(c, a) : __lbox_refuse_call(c, SYS_clone);
  case LBOX_SYS_LEAVE_OTHERS:
    return __lbox_leave_others ? __lbox_leave_others(c, a) : 0;
  case LBOX_SYS_END_THREAD:
    return __lbox_end_own_thread ? __lbox_end_own_thread(c, a)
                                 : __lbox_exit(c, (long[6]){0});
  case SYS_rt_sigaction:
    return __lbox_set_handler(c, a);
  case SYS_rt_sigprocmask:
    return set_mask(c, a);
  case SYS_rt_sigsuspend:
    return suspend(c, a);
  case SYS_rt_sigtimedwait:
    return take_signal(c, a);
  case SYS_sigaltstack:
    /* Each handler has a stack of its own already. */
    return a[1] ? __lbox_deliver(c, a[1], &(stack_t){.ss_flags = SS_DISABLE},
                                 sizeof(stack_t))
                : 0;
  case SYS_rt_sigqueueinfo:
    if (may_send(a[0], a[1]))
      return queue_signal(c, a);
    break;
  case SYS_tkill:
    if (may_send(KERNEL(getpid, 0), a[1]))
      return KERNEL(tgkill, KERNEL(getpid, 0), a[0], a[1]);
    break;
  case SYS_kill:
    allows = may_send(a[0], a[1]);
    break;
  case SYS_tgkill:
    allows = may_send(a[0], a[2]);
    break;
  case SYS_setitimer:
    allows = may_send(KERNEL(getpid, 0), signal_of_timer(a[0]));
    break;
  case SYS_getitimer:
  case SYS_getpid:
  case SYS_getuid:
  case SYS_rt_sigpending:
    allows = true;
    break;
  default:
    return NOT_ANSWERED;
  }
  return allows ? forward(c, number, a) : __lbox_refuse_call(c, number);
}
