/* SPDX-License-Identifier: MIT */
/*
 * The bottom of the root's libc. It keeps the runtime's records true to what
 * the root does, and stops what would leave a compartment unconfined.
 */
#define _GNU_SOURCE
#include "rt-lbox/root/fault.h"
#include "rt-lbox/root/files.h"
#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/report.h"
#include <sched.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>

#define UNSUPPORTED(what)                                                      \
  __lbox_stop("a program with compartments cannot " what " in this release")

/* A handler would start on whichever stack it interrupted. */
static void check_action(const struct kernel_sigaction *action) {
  if (action && action->handler != SIG_DFL && action->handler != SIG_IGN)
    UNSUPPORTED("handle signals");
}

long __lbox_syscall(long a0, long a1, long a2, long a3, long a4, long a5,
                    long number) {
  switch (__lbox_count ? number : -1) {
  case SYS_rt_sigaction:
    check_action((const struct kernel_sigaction *)a1);
    break;
  case SYS_sigaltstack:
    if (a0)
      UNSUPPORTED("set a signal stack");
    break;
  case SYS_clone:
    if (a0 & CLONE_VM)
      UNSUPPORTED("have threads");
    break;
  case SYS_mmap:
    if (!(a3 & MAP_ANONYMOUS))
      __lbox_note_mapped_file(a4);
    break;
  case SYS_close:
    __lbox_forget_file(a0);
    break;
  case SYS_dup3:
    __lbox_forget_file(a1);
    break;
  default:
    break;
  }
  return kernel_call(number, (long[6]){a0, a1, a2, a3, a4, a5}, 0);
}

/* The root's gates keep this: an address in the innermost callback's frame. */
uintptr_t __lbox_callback_frame;

_Noreturn void __longjmp(jmp_buf target, int value);

void longjmp(jmp_buf target, int value) {
  enum { SAVED_SP = 12 };
  if (__lbox_callback_frame && target->__jb[SAVED_SP] > __lbox_callback_frame)
    UNSUPPORTED("longjmp out of a callback");
  __longjmp(target, value);
}

_Noreturn void _longjmp(jmp_buf, int) __attribute__((alias("longjmp")));
