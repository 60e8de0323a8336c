/* SPDX-License-Identifier: MIT */
/*
 * The kernel gets the root's copy of the list, with each descriptor pinned. The
 * signal mask is the program's, so only the holder of main may bring one.
 */
#include "rt-lbox/root/waits.h"
#include "rt-lbox/root/arguments.h"
#include "rt-lbox/root/files.h"
#include "rt-lbox/root/forward.h"
#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/refusal.h"
#include "rt-lbox/root/signals.h"
#include <poll.h>
#include <sys/select.h>

enum { SETS = 3 };

/*
 * The address of the copy, null, or an error. The time that is left is not
 * reported, as libc hides it anyway.
 */
static long fetch_timeout(struct lbox_compartment *c, uintptr_t from,
                          struct timespec *copy) {
  if (!from)
    return 0;
  return __lbox_fetch(c, copy, from, sizeof *copy) ? -EFAULT : (long)copy;
}

/* The same for a signal mask. */
static long fetch_mask(struct lbox_compartment *c, long number, uintptr_t from,
                       uint64_t *copy) {
  if (!from)
    return 0;
  if (c != __lbox_holder)
    return __lbox_refuse_call(c, number);
  if (__lbox_fetch(c, copy, from, sizeof *copy))
    return -EFAULT;
  *copy &= PROGRAM_SIGNALS;
  return (long)copy;
}

long __lbox_ppoll(struct lbox_compartment *c, const long a[6]) {
  PROBE_FRAME();
  uint64_t signals;
  long mask = fetch_mask(c, SYS_ppoll, a[3], &signals);
  if (failed(mask))
    return mask;
  if ((unsigned long)a[1] > FD_SETSIZE)
    return -EINVAL;
  struct timespec time;
  long timeout = fetch_timeout(c, a[2], &time);
  if (failed(timeout))
    return timeout;
  struct pollfd list[FD_SETSIZE];
  size_t size = a[1] * sizeof *list;
  long error = __lbox_fetch(c, list, a[0], size);
  if (error)
    return error;
  for (long i = 0; i != a[1]; i++)
    if (list[i].fd >= 0 && !__lbox_pin_file(c, list[i].fd))
      return __lbox_refuse_call(c, SYS_ppoll);
  long result = FORWARD_AS_ROOT(c, SYS_ppoll, (long)list, a[1], timeout, mask,
                                sizeof signals);
  error = __lbox_deliver(c, a[0], list, size);
  return error ? error : result;
}

long __lbox_pselect6(struct lbox_compartment *c, const long a[6]) {
  uint64_t signals;
  long mask[2] = {0, sizeof signals};
  if (a[5] && __lbox_fetch(c, mask, a[5], sizeof *mask))
    return -EFAULT;
  mask[0] = fetch_mask(c, SYS_pselect6, mask[0], &signals);
  if (failed(mask[0]))
    return mask[0];
  if ((unsigned long)a[0] > FD_SETSIZE)
    return -EINVAL;
  struct timespec time;
  long timeout = fetch_timeout(c, a[4], &time);
  if (failed(timeout))
    return timeout;
  fd_set sets[SETS] = {0};
  size_t size = (a[0] + 63) / 64 * sizeof(uint64_t);
  for (int i = 0; i != SETS; i++) {
    if (a[1 + i] && __lbox_fetch(c, &sets[i], a[1 + i], size))
      return -EFAULT;
    for (int fd = 0; fd != a[0]; fd++)
      if (FD_ISSET(fd, &sets[i]) && !__lbox_pin_file(c, fd))
        return __lbox_refuse_call(c, SYS_pselect6);
  }
  long result =
      FORWARD_AS_ROOT(c, SYS_pselect6, a[0], (long)&sets[0], (long)&sets[1],
                      (long)&sets[2], timeout, (long)mask);
  for (int i = 0; i != SETS && !failed(result); i++)
    if (a[1 + i] && __lbox_deliver(c, a[1 + i], &sets[i], size))
      return -EFAULT;
  return result;
}

long __lbox_epoll_pwait(struct lbox_compartment *c, const long a[6]) {
  return a[4] ? __lbox_refuse_call(c, SYS_epoll_pwait)
              : forward(c, SYS_epoll_pwait, a);
}
