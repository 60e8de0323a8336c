/* SPDX-License-Identifier: MIT */
/*
 * The far side of the system-call gate: decides what a compartment may ask of
 * the kernel. A call with no handler of its own is made on behalf of the
 * caller's label, so the hardware checks each buffer as the kernel uses it.
 */
#define _GNU_SOURCE
#include "rt-lbox/root/files.h"
#include "rt-lbox/root/forward.h"
#include "rt-lbox/root/heap.h"
#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/lock.h"
#include "rt-lbox/root/recover.h"
#include "rt-lbox/root/undo.h"
#include <errno.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

enum grant { NO_ONE, EVERYONE, HOLDER_OF_MAIN };

/* Sets of arguments. */
enum { FIRST = 1, SECOND = 2, THIRD = 4 };

struct rule {
  enum grant grant : 8;
  /* Those that must be the caller's descriptors. */
  unsigned char files;
  /* The same, or AT_FDCWD. */
  unsigned char folders;
  /* Anyone may use stderr for the first. */
  bool allows_stderr;
  bool needs_lock;
  long (*handler)(struct lbox_compartment *, const long[6]);
};

static long map_memory(struct lbox_compartment *c, const long a[6]) {
  return (a[3] & MAP_ANONYMOUS) || __lbox_pin_file(c, a[4]) ? __lbox_mmap(c, a)
                                                            : -EPERM;
}

static long futex(struct lbox_compartment *c, const long a[6]) {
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
    return -EPERM;
  }
}

static long query_terminal(struct lbox_compartment *c, const long a[6]) {
  bool only_asks = a[1] == TIOCGWINSZ || a[1] == TCGETS || a[1] == FIONREAD;
  return only_asks ? forward(c, SYS_ioctl, a) : -EPERM;
}

static long link_file(struct lbox_compartment *c, const long a[6]) {
  /* With a flag it could give a name to another's unlinked file. */
  return a[4] ? -EPERM : forward(c, SYS_linkat, a);
}

/* The compartment's libc has run its own handlers by now. */
static long end_program(struct lbox_compartment *c, const long a[6]) {
  if (!c->row->holds_main) {
    __lbox_blame(c, LBOX_FAULT_EXIT, 0, "it called exit(%d)", (int)a[0]);
    return 0;
  }
  c->has_exited = true;
  exit((int)a[0]);
}

static const struct rule rules[SYSTEM_CALL_LIMIT] = {
    [SYS_mmap] = {EVERYONE, .needs_lock = true, .handler = map_memory},
    [SYS_munmap] = {EVERYONE, .needs_lock = true, .handler = __lbox_munmap},
    [SYS_mprotect] = {EVERYONE, .needs_lock = true, .handler = __lbox_mprotect},
    [SYS_mremap] = {EVERYONE, .needs_lock = true, .handler = __lbox_mremap},
    [SYS_madvise] = {EVERYONE, .needs_lock = true, .handler = __lbox_madvise},

    [SYS_clock_gettime] = {.grant = EVERYONE},
    [SYS_clock_getres] = {.grant = EVERYONE},
    [SYS_gettimeofday] = {.grant = EVERYONE},
    [SYS_nanosleep] = {.grant = EVERYONE},
    [SYS_clock_nanosleep] = {.grant = EVERYONE},
    [SYS_getrandom] = {.grant = EVERYONE},
    [SYS_sched_yield] = {.grant = EVERYONE},
    [SYS_futex] = {EVERYONE, .handler = futex},
    [SYS_exit] = {EVERYONE, .handler = end_program},
    [SYS_exit_group] = {EVERYONE, .handler = end_program},

    [SYS_write] = {EVERYONE, .files = FIRST, .allows_stderr = true},
    [SYS_writev] = {EVERYONE, .files = FIRST, .allows_stderr = true},
    [SYS_ioctl] = {EVERYONE, .files = FIRST, .allows_stderr = true,
                   .handler = query_terminal},
    [SYS_read] = {EVERYONE, .files = FIRST},
    [SYS_readv] = {EVERYONE, .files = FIRST},
    [SYS_pread64] = {EVERYONE, .files = FIRST},
    [SYS_pwrite64] = {EVERYONE, .files = FIRST},
    [SYS_preadv] = {EVERYONE, .files = FIRST},
    [SYS_pwritev] = {EVERYONE, .files = FIRST},
    [SYS_lseek] = {EVERYONE, .files = FIRST},
    [SYS_fstat] = {EVERYONE, .files = FIRST},
    [SYS_fstatfs] = {EVERYONE, .files = FIRST},
    [SYS_fsync] = {EVERYONE, .files = FIRST},
    [SYS_fdatasync] = {EVERYONE, .files = FIRST},
    [SYS_ftruncate] = {EVERYONE, .files = FIRST},
    [SYS_fallocate] = {EVERYONE, .files = FIRST},
    [SYS_fadvise64] = {EVERYONE, .files = FIRST},
    [SYS_fchmod] = {EVERYONE, .files = FIRST},
    [SYS_flock] = {EVERYONE, .files = FIRST},
    [SYS_getdents64] = {EVERYONE, .files = FIRST},
    [SYS_close] = {EVERYONE, .files = FIRST, .handler = __lbox_close},
    [SYS_dup] = {EVERYONE, .files = FIRST, .handler = __lbox_dup},
    [SYS_dup3] = {EVERYONE, .files = FIRST, .handler = __lbox_dup3},
    [SYS_fcntl] = {EVERYONE, .files = FIRST, .handler = __lbox_fcntl},

    [SYS_getcwd] = {.grant = HOLDER_OF_MAIN},
    [SYS_openat] = {HOLDER_OF_MAIN, .folders = FIRST, .handler = __lbox_openat},
    [SYS_newfstatat] = {HOLDER_OF_MAIN, .folders = FIRST},
    [SYS_statx] = {HOLDER_OF_MAIN, .folders = FIRST},
    [SYS_faccessat] = {HOLDER_OF_MAIN, .folders = FIRST},
    [SYS_readlinkat] = {HOLDER_OF_MAIN, .folders = FIRST},
    [SYS_mkdirat] = {HOLDER_OF_MAIN, .folders = FIRST},
    [SYS_unlinkat] = {HOLDER_OF_MAIN, .folders = FIRST},
    [SYS_fchmodat] = {HOLDER_OF_MAIN, .folders = FIRST},
    [SYS_utimensat] = {HOLDER_OF_MAIN, .folders = FIRST},
    [SYS_symlinkat] = {HOLDER_OF_MAIN, .folders = SECOND},
    [SYS_renameat2] = {HOLDER_OF_MAIN, .folders = FIRST | THIRD},
    [SYS_linkat] = {HOLDER_OF_MAIN, .folders = FIRST | THIRD,
                    .handler = link_file},
};

static const char *const names[SYSTEM_CALL_LIMIT] = {
#include "system-call-names.h"
};

static bool is_granted(struct lbox_compartment *c, const struct rule *rule,
                       const long a[6]) {
  if (rule->grant == NO_ONE ||
      (rule->grant == HOLDER_OF_MAIN && !c->row->holds_main))
    return false;
  if (rule->allows_stderr && __lbox_is_stderr(a[0]))
    return true;
  for (unsigned i = 0; (rule->files | rule->folders) >> i; i++) {
    bool is_file = rule->files >> i & 1;
    bool is_folder = (rule->folders >> i & 1) && a[i] != AT_FDCWD;
    if ((is_file || is_folder) && !__lbox_pin_file(c, a[i]))
      return false;
  }
  return true;
}

static long refuse(struct lbox_compartment *c, long number) {
  /* All numbers that name nothing are reported as one. */
  bool is_known = number >= 0 && number < SYSTEM_CALL_LIMIT && names[number];
  size_t index = is_known ? number : SYSTEM_CALL_LIMIT - 1;
  if (__c11_atomic_exchange(&c->reported[index], true, __ATOMIC_RELAXED))
    return -EPERM;
  if (is_known)
    __lbox_say("lbox: compartment '%s' was refused the system call %s\n",
               c->name, names[number]);
  else
    __lbox_say("lbox: compartment '%s' was refused the system call %ld\n",
               c->name, number);
  return -EPERM;
}

static long perform(struct lbox_compartment *c, long number, const long a[6]) {
  if (number < 0 || number >= SYSTEM_CALL_LIMIT ||
      !is_granted(c, &rules[number], a))
    return refuse(c, number);
  const struct rule *rule = &rules[number];
  if (!rule->handler)
    return forward(c, number, a);
  if (rule->needs_lock)
    __lbox_lock();
  long result = rule->handler(c, a);
  if (rule->needs_lock)
    __lbox_unlock();
  return result == -EPERM ? refuse(c, number) : result;
}

/* The linker makes this an entry for every compartment. The gate adds label. */
long __lbox_system_call(long a0, long a1, long a2, long a3, long a4, long a5,
                        long number, uintptr_t label) {
  struct lbox_compartment *c = __lbox_by_label[label];
  const long a[6] = {a0, a1, a2, a3, a4, a5};
  if (number == LBOX_SYS_ABORT) {
    if (c->row->holds_main)
      __lbox_die(SIGABRT);
    __lbox_blame(c, LBOX_FAULT_EXIT, 0, "it called abort");
    return 0;
  }
  size_t height = __lbox_self->undo_height;
  long result = perform(c, number, a);
  if (__lbox_self->undo_height != height)
    __lbox_undo_to(__lbox_self, height);
  return result;
}
