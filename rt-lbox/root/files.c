/* SPDX-License-Identifier: MIT */
/*
 * Keeps each descriptor to the compartment that opened it or was handed it, and
 * to those whose policy names its number. While a call that was checked is
 * using one, nobody can make its number mean another file.
 */
#define _GNU_SOURCE
#include "rt-lbox/root/files.h"
#include "rt-lbox/root/forward.h"
#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/learn.h"
#include "rt-lbox/root/lock.h"
#include "rt-lbox/root/park.h"
#include "rt-lbox/root/refusal.h"
#include "rt-lbox/root/undo.h"
#include <fcntl.h>
#include <linux/close_range.h>
#include <unistd.h>

static struct descriptor {
  /* A label. */
  uint16_t holder;
  unsigned char rights;
  _Atomic bool is_placed;
  /* It has been closed, and the last pin to go does so in the kernel. */
  bool is_closed;
  unsigned pins;
  /* Those of them whose calls depend on which file is there. */
  unsigned strict_pins;
} descriptors[LBOX_DESCRIPTOR_LIMIT];
/* No record from this one up has ever been used. */
static long limit;

static struct descriptor *record_of(long fd) {
  if (fd >= limit)
    limit = fd + 1;
  return &descriptors[fd];
}

static void set_holder(struct descriptor *d, unsigned label, unsigned rights) {
  if (d->holder != LBOX_LABEL_TOP)
    __lbox_by_label[d->holder]->file_count--;
  d->holder = label;
  d->rights = rights;
  if (label == LBOX_LABEL_TOP)
    return;
  struct lbox_compartment *c = __lbox_by_label[label];
  if (++c->file_count > c->file_peak)
    c->file_peak = c->file_count;
}

long __lbox_give_file(struct lbox_compartment *c, long fd, unsigned rights) {
  if (fd < 0)
    return fd;
  __lbox_lock();
  bool fits = fd < LBOX_DESCRIPTOR_LIMIT && has_room_for_file(c);
  if (fits)
    set_holder(record_of(fd), c->label, rights);
  else
    KERNEL(close, fd);
  __lbox_unlock();
  return fits ? fd : -EMFILE;
}

static long hand_over(struct lbox_compartment *c, int fd) {
  long flags = KERNEL(fcntl, fd, F_GETFL);
  if (failed(flags))
    return flags;
  if (fd >= LBOX_DESCRIPTOR_LIMIT)
    return -EMFILE;
  struct descriptor *d = record_of(fd);
  if (d->is_closed)
    return -EBADF;
  if (d->holder != LBOX_LABEL_TOP)
    return d->holder == c->label ? 0 : -EBUSY;
  if (!has_room_for_file(c))
    return -EMFILE;
  set_holder(d, c->label, (flags & O_ACCMODE) == O_RDONLY ? 0 : FILE_MAY_ALTER);
  return 0;
}

int lbox_grant_descriptor(lbox_t c, int fd) {
  if (!c || is_root(c))
    return report_error(-EINVAL);
  __lbox_lock();
  long error = hand_over(c, fd);
  __lbox_unlock();
  return report_error(error);
}

static bool is_lent(struct lbox_compartment *c, long fd) {
  bool is_placed = fd < limit && descriptors[fd].is_placed;
  for (size_t i = 0; is_placed && i != c->policy->descriptor_count; i++)
    if (c->policy->descriptors[i] == (uint64_t)fd)
      return true;
  return descriptors[fd].holder == LBOX_LABEL_TOP &&
         LEARNS(descriptor, c, fd, is_placed);
}

bool __lbox_pin_file_as(struct lbox_compartment *c, long fd, bool is_strict) {
  __lbox_lock();
  bool may_use = fd >= 0 && fd < LBOX_DESCRIPTOR_LIMIT &&
                 (descriptors[fd].holder == c->label || is_lent(c, fd));
  if (may_use) {
    descriptors[fd].pins++;
    descriptors[fd].strict_pins += is_strict;
    set_undo(push_undo(__lbox_self, c), UNDO_FILE,
             (struct range){fd, is_strict});
  }
  __lbox_unlock();
  return may_use;
}

void __lbox_unpin_file(long fd, bool is_strict) {
  __lbox_lock();
  descriptors[fd].strict_pins -= is_strict;
  if (!--descriptors[fd].pins && descriptors[fd].is_closed) {
    descriptors[fd].is_closed = false;
    KERNEL(close, fd);
  }
  __lbox_unlock();
}

/* What is lent to the compartment that holds main is as good as its own. */
static bool owns(const struct lbox_compartment *c, long fd) {
  return descriptors[fd].holder == c->label ||
         (descriptors[fd].is_placed && c->row->holds_main);
}

bool __lbox_has_file_right(const struct lbox_compartment *c, long fd,
                           unsigned right) {
  return owns(c, fd) && (descriptors[fd].rights & right);
}

void __lbox_add_file_right(long fd, unsigned right) {
  __lbox_lock();
  descriptors[fd].rights |= right;
  __lbox_unlock();
}

void __lbox_place_if_open(long fd) {
  if (!failed(KERNEL(fcntl, fd, F_GETFD)))
    record_of(fd)->is_placed = true;
}

bool __lbox_is_stderr(long fd) {
  return fd == STDERR_FILENO && descriptors[fd].is_placed;
}

/*
 * Takes fd from everyone. Returns true if the caller, who has this many pins on
 * it, is to close it in the kernel. The lock is held.
 */
static bool retire(long fd, unsigned own_pins) {
  struct descriptor *d = &descriptors[fd];
  set_holder(d, LBOX_LABEL_TOP, 0);
  d->is_placed = false;
  d->is_closed |= d->pins > own_pins;
  return !d->is_closed;
}

/* Every compartment writes to stderr, so its holder can only let go of it. */
static long close_own(long fd, unsigned own_pins) {
  if (!__lbox_is_stderr(fd))
    return retire(fd, own_pins) ? KERNEL(close, fd) : 0;
  set_holder(&descriptors[fd], LBOX_LABEL_TOP, 0);
  return 0;
}

void __lbox_close_files(const struct lbox_compartment *c) {
  for (long fd = 0; fd != limit; fd++)
    if (descriptors[fd].holder == c->label)
      close_own(fd, 0);
}

long __lbox_root_close(const long a[6]) {
  unsigned fd = a[0];
  __lbox_lock();
  bool closes = fd >= limit || retire(fd, 0);
  __lbox_unlock();
  return closes ? parked_call(SYS_close, a) : 0;
}

long __lbox_root_close_range(const long a[6]) {
  unsigned first = a[0], last = a[1];
  if (first > last || (a[2] & ~CLOSE_RANGE_UNSHARE))
    return parked_call(SYS_close_range, a);
  __lbox_lock();
  for (long fd = first; fd <= last && fd < limit; fd++)
    if (!retire(fd, 0)) {
      if (first != fd)
        KERNEL(close_range, first, fd - 1, a[2]);
      first = fd + 1;
    }
  long result = first > last ? 0 : KERNEL(close_range, first, last, a[2]);
  __lbox_unlock();
  return result;
}

/* libc tries again after EBUSY. Those who borrow a number follow it at once. */
long __lbox_root_dup3(const long a[6]) {
  unsigned fd = a[1];
  if (fd >= LBOX_DESCRIPTOR_LIMIT)
    return parked_call(SYS_dup3, a);
  __lbox_lock();
  struct descriptor *d = record_of(fd);
  bool is_busy = d->is_closed || (d->pins && d->holder != LBOX_LABEL_TOP);
  long result = is_busy ? -EBUSY : kernel_call(SYS_dup3, a);
  if (!failed(result)) {
    set_holder(d, LBOX_LABEL_TOP, 0);
    d->is_placed = true;
  }
  __lbox_unlock();
  return result;
}

long __lbox_close(struct lbox_compartment *c, const long a[6]) {
  __lbox_lock();
  long result = owns(c, a[0]) ? close_own(a[0], 1) : 0;
  __lbox_unlock();
  return result;
}

static unsigned rights_of(const struct lbox_compartment *c, long fd) {
  return owns(c, fd) ? descriptors[fd].rights : 0;
}

long __lbox_dup(struct lbox_compartment *c, const long a[6]) {
  return __lbox_give_file(c, KERNEL(dup, a[0]), rights_of(c, a[0]));
}

/* A call in progress may have been checked against the file that is there now.
 */
static long replace_own(struct lbox_compartment *c, const long a[6]) {
  __lbox_lock();
  struct descriptor *d = &descriptors[a[1]];
  long result = !owns(c, a[1])                   ? -EPERM
                : a[0] != a[1] && d->strict_pins ? -EBUSY
                                                 : kernel_call(SYS_dup3, a);
  if (!failed(result))
    d->rights = rights_of(c, a[0]);
  __lbox_unlock();
  return result == -EPERM ? __lbox_refuse_call(c, SYS_dup3) : result;
}

long __lbox_dup3(struct lbox_compartment *c, const long a[6]) {
  if (a[1] != (int)a[1] || a[1] == STDERR_FILENO)
    return __lbox_refuse_call(c, SYS_dup3);
  if (__lbox_pin_file(c, a[1]))
    return replace_own(c, a);
  /* This takes the number only if it is free. */
  long fd =
      KERNEL(fcntl, a[0], a[2] & O_CLOEXEC ? F_DUPFD_CLOEXEC : F_DUPFD, a[1]);
  if (failed(fd) || fd == a[1])
    return __lbox_give_file(c, fd, rights_of(c, a[0]));
  KERNEL(close, fd);
  return __lbox_refuse_call(c, SYS_dup3);
}

long __lbox_fcntl(struct lbox_compartment *c, const long a[6]) {
  switch (a[1]) {
  case F_DUPFD:
  case F_DUPFD_CLOEXEC:
    return __lbox_give_file(c, KERNEL(fcntl, a[0], a[1], a[2]),
                            rights_of(c, a[0]));
  case F_SETFL:
    /* O_ASYNC sends signals. */
    return a[2] & O_ASYNC ? __lbox_refuse_call(c, SYS_fcntl)
                          : KERNEL(fcntl, a[0], a[1], a[2]);
  case F_GETFL:
  case F_GETFD:
  case F_SETFD:
  case F_GETLK:
  case F_SETLK:
  case F_SETLKW:
  case F_OFD_GETLK:
  case F_OFD_SETLK:
  case F_OFD_SETLKW:
    return forward(c, SYS_fcntl, a);
  default:
    return __lbox_refuse_call(c, SYS_fcntl);
  }
}
