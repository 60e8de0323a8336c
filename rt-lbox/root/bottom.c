/* SPDX-License-Identifier: MIT */
/*
 * The bottom of the root's libc. It keeps the runtime's records true to what
 * the root does, and keeps the runtime between the program and its signals.
 */
#define _GNU_SOURCE
#include "rt-lbox/root/files.h"
#include "rt-lbox/root/learn.h"
#include "rt-lbox/root/ordinary.h"
#include "rt-lbox/root/park.h"
#include "rt-lbox/root/report.h"
#include "rt-lbox/root/signals.h"
#include <sched.h>
#include <sys/mman.h>

static __attribute__((noinline)) long intercept(long number, const long a[6]) {
  struct thread *t = __lbox_self;
  if (!t || t->is_lent)
    return kernel_call(number, a);

  switch (number) {
  case SYS_rt_sigaction:
    return __lbox_sigaction(a);
  case SYS_rt_sigprocmask:
    return __lbox_sigprocmask(a);
  case SYS_sigaltstack:
    return __lbox_sigaltstack(a);
  case SYS_clone:
    if ((a[0] & CLONE_VM) || a[1])
      __lbox_stop(NO_CLONE);
    return __lbox_fork_process(a);
  case SYS_mmap:
    if (!(a[3] & MAP_ANONYMOUS))
      __lbox_note_mapped_file(a[4]);
    break;
  case SYS_close:
    return __lbox_root_close(a);
  case SYS_close_range:
    return __lbox_root_close_range(a);
  case SYS_dup3:
    return __lbox_root_dup3(a);
  case SYS_exit_group:
    end_learning();
    break;
  default:
    break;
  }
  return parked_call(number, a);
}

/* libc may call before it has set tp, so only intercept may touch TLS. */
long __lbox_syscall(long a0, long a1, long a2, long a3, long a4, long a5,
                    long number) {
  const long a[6] = {a0, a1, a2, a3, a4, a5};
  return __lbox_count ? intercept(number, a) : kernel_call(number, a);
}
