/* SPDX-License-Identifier: MIT */
/* Replaces the parts of libc that would reach the kernel. */
#include "rt-lbox/guest/guest.h"
#include <features.h>
#include <sys/syscall.h>

bool __lbox_is_exiting;

long __lbox_own_call(long number, long a, long b) {
  return __lbox_system_call(a, b, 0, 0, 0, 0, number);
}

long __lbox_syscall(long a, long b, long c, long d, long e, long f,
                    long number) {
  switch (number) {
  case SYS_brk:
    /* There is one break in a process. malloc falls back on mmap. */
    return 0;
  case SYS_rt_sigprocmask:
    /* libc blocks signals to keep its own handlers out. */
    if (!__lbox_serve_main)
      return 0;
    break;
  case SYS_exit:
    if (__lbox_exit_thread)
      __lbox_exit_thread(NULL, 0);
    break;
  case SYS_exit_group:
    b = __lbox_is_exiting;
    break;
  case SYS_gettid:
    return __lbox_thread_id();
  case SYS_set_tid_address:
    return __lbox_startup->thread_id;
  default:
    break;
  }
  return __lbox_system_call(a, b, c, d, e, f, number);
}

/* So that posix_spawn and system fail by the policy, and not by a fault. */
weak int __clone(int (*function)(void *), void *stack, int flags,
                 void *argument, ...) {
  (void)function;
  (void)argument;
  return (int)__lbox_own_call(SYS_clone, flags, (long)stack);
}

weak _Noreturn void abort(void) {
  if (__lbox_announce_abort)
    __lbox_announce_abort();
  for (;;)
    __lbox_own_call(LBOX_SYS_ABORT, 0, 0);
}
