/* SPDX-License-Identifier: MIT */
/* Each of these allows a call in some of its uses only, or adds a step to it.
 */
#define _GNU_SOURCE
#include "rt-lbox/root/calls.h"
#include "rt-lbox/root/arguments.h"
#include "rt-lbox/root/files.h"
#include "rt-lbox/root/forward.h"
#include "rt-lbox/root/heap.h"
#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/lock.h"
#include "rt-lbox/root/recover.h"
#include "rt-lbox/root/refusal.h"
#include "rt-lbox/root/signals.h"
#include <linux/futex.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

long __lbox_map_memory(struct lbox_compartment *c, const long a[6]) {
  return (a[3] & MAP_ANONYMOUS) || __lbox_pin_file(c, a[4]) ? __lbox_mmap(c, a)
                                                            : -EPERM;
}

long __lbox_msync(struct lbox_compartment *c, const long a[6]) {
  return is_in_heap(c, a[0], a[1]) ? forward(c, SYS_msync, a)
                                   : __lbox_refuse_call(c, SYS_msync);
}

/* musl's. It is linked only if the root uses stdout. */
weak extern FILE *volatile __stdout_used;

/* What the root has printed comes first, as it would with one libc. */
long __lbox_write(struct lbox_compartment *c, long number, const long a[6]) {
  if (a[0] == STDOUT_FILENO && &__stdout_used && __stdout_used &&
      !__lbox_self->depth && __fpending(__stdout_used)) {
    int error = errno;
    /* No handler of a compartment's may cut this short. */
    uint64_t mask = set_signal_mask(PROGRAM_SIGNALS);
    fflush(__stdout_used);
    set_signal_mask(mask);
    errno = error;
  }
  return forward(c, number, a);
}

long __lbox_futex(struct lbox_compartment *c, const long a[6]) {
  /* Those with priority inheritance act on other threads. */
  switch (a[1] & FUTEX_CMD_MASK) {
  case FUTEX_WAIT:
  case FUTEX_WAIT_BITSET:
  case FUTEX_WAKE:
  case FUTEX_WAKE_BITSET:
  case FUTEX_REQUEUE:
  case FUTEX_CMP_REQUEUE:
    return forward(c, SYS_futex, a);
  default:
    return __lbox_refuse_call(c, SYS_futex);
  }
}

long __lbox_ioctl(struct lbox_compartment *c, const long a[6]) {
  bool only_asks = a[1] == TIOCGWINSZ || a[1] == TCGETS || a[1] == FIONREAD;
  bool allows = (only_asks && __lbox_is_stderr(a[0])) ||
                ((only_asks || a[1] == FIONBIO) && __lbox_pin_file(c, a[0]));
  return allows ? forward(c, SYS_ioctl, a) : __lbox_refuse_call(c, SYS_ioctl);
}

/* Its own limits are the process's, so it may only ask. */
long __lbox_prlimit64(struct lbox_compartment *c, const long a[6]) {
  return a[2] ? __lbox_refuse_call(c, SYS_prlimit64)
              : forward(c, SYS_prlimit64, a);
}

/* The numbers are taken from the root's memory, where they cannot be forged. */
static long give_pair(struct lbox_compartment *c, long error, const int fds[2],
                      uintptr_t to) {
  if (error)
    return error;
  __lbox_lock();
  error = c->file_count + 2 > c->policy->descriptor_limit ||
                  (fds[0] | fds[1]) >= LBOX_DESCRIPTOR_LIMIT
              ? -EMFILE
              : __lbox_deliver(c, to, fds, 2 * sizeof *fds);
  for (int i = 0; i != 2; i++)
    if (error)
      KERNEL(close, fds[i]);
    else
      __lbox_give_file(c, fds[i], 0);
  __lbox_unlock();
  return error;
}

long __lbox_pipe2(struct lbox_compartment *c, const long a[6]) {
  int fds[2] = {0};
  return give_pair(c, KERNEL(pipe2, (long)fds, a[1]), fds, a[0]);
}

long __lbox_socketpair(struct lbox_compartment *c, const long a[6]) {
  int fds[2] = {0};
  return a[0] == AF_UNIX
             ? give_pair(c, KERNEL(socketpair, a[0], a[1], a[2], (long)fds),
                         fds, a[3])
             : __lbox_refuse_call(c, SYS_socketpair);
}

/* The second argument says that its libc has run its own exit handlers. */
long __lbox_exit(struct lbox_compartment *c, const long a[6]) {
  if (!c->row->holds_main) {
    __lbox_blame(c, LBOX_FAULT_EXIT, 0, "it called exit(%d)", (int)a[0]);
    return 0;
  }
  /* None of its handlers may run now, or jump out of exit. */
  set_signal_mask(PROGRAM_SIGNALS);
  memset(__lbox_self->bases, 0, sizeof __lbox_self->bases);
  if (!a[1] || atomic_exchange(&c->has_exited, true))
    _Exit((int)a[0]);
  exit((int)a[0]);
}
