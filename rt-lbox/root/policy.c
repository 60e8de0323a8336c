/* SPDX-License-Identifier: MIT */
/*
 * The far side of the system-call gate. The linker has said which calls each
 * compartment may make, and the rules here say what to check in each. A call
 * with no handler is made on behalf of the caller's label, so the hardware
 * checks each buffer as the kernel uses it.
 */
#define _GNU_SOURCE
#include "rt-lbox/main/main.h"
#include "rt-lbox/root/calls.h"
#include "rt-lbox/root/files.h"
#include "rt-lbox/root/forward.h"
#include "rt-lbox/root/heap.h"
#include "rt-lbox/root/learn.h"
#include "rt-lbox/root/lock.h"
#include "rt-lbox/root/paths.h"
#include "rt-lbox/root/recover.h"
#include "rt-lbox/root/refusal.h"
#include "rt-lbox/root/report.h"
#include "rt-lbox/root/sockets.h"
#include "rt-lbox/root/undo.h"
#include "rt-lbox/root/waits.h"
#include <fcntl.h>
#include <signal.h>

/* Sets of arguments. */
enum { FIRST = 1, SECOND = 2, THIRD = 4 };

enum manner {
  /* The handler, if there is one, does everything, and names what it refuses.
   */
  PLAIN,
  /* The handler runs under the lock, and returns -EPERM to refuse. */
  ON_HEAP,
  /* The handler has descriptors open, so signals wait for it. */
  ON_PATH,
  /* The same, but whoever has all folders needs no handler. */
  IN_FOLDERS,
  /* The result is a new descriptor. */
  MAKES_FILE,
  /* Anyone may make it on stderr. */
  WRITES,
};

struct rule {
  /* Those that must be the caller's descriptors. */
  unsigned char files;
  /* The same, or AT_FDCWD. */
  unsigned char folders;
  enum manner manner : 8;
  system_call *handler;
};

#define AT(arguments, handler)                                                 \
  { .folders = (arguments), .manner = IN_FOLDERS, handler }

/* A call that has no rule has no argument that needs one. */
static const struct rule rules[LBOX_CALL_LIMIT] = {
    [SYS_mmap] = {.manner = ON_HEAP, __lbox_map_memory},
    [SYS_munmap] = {.manner = ON_HEAP, __lbox_munmap},
    [SYS_mprotect] = {.manner = ON_HEAP, __lbox_mprotect},
    [SYS_mremap] = {.manner = ON_HEAP, __lbox_mremap},
    [SYS_madvise] = {.manner = ON_HEAP, __lbox_madvise},
    [SYS_msync] = {.handler = __lbox_msync},
    [SYS_futex] = {.handler = __lbox_futex},
    [SYS_prlimit64] = {.handler = __lbox_prlimit64},
    [SYS_exit] = {.handler = __lbox_exit},
    [SYS_exit_group] = {.handler = __lbox_exit},

    [SYS_write] = {FIRST, .manner = WRITES},
    [SYS_writev] = {FIRST, .manner = WRITES},
    [SYS_ioctl] = {.handler = __lbox_ioctl},
    [SYS_read] = {.files = FIRST},
    [SYS_readv] = {.files = FIRST},
    [SYS_pread64] = {.files = FIRST},
    [SYS_pwrite64] = {.files = FIRST},
    [SYS_preadv] = {.files = FIRST},
    [SYS_pwritev] = {.files = FIRST},
    [SYS_preadv2] = {.files = FIRST},
    [SYS_pwritev2] = {.files = FIRST},
    [SYS_lseek] = {.files = FIRST},
    [SYS_fstat] = {.files = FIRST},
    [SYS_fstatfs] = {.files = FIRST},
    [SYS_fsync] = {.files = FIRST},
    [SYS_fdatasync] = {.files = FIRST},
    [SYS_syncfs] = {.files = FIRST},
    [SYS_sync_file_range] = {.files = FIRST},
    [SYS_ftruncate] = {.files = FIRST},
    [SYS_fallocate] = {.files = FIRST},
    [SYS_fadvise64] = {.files = FIRST},
    [SYS_readahead] = {.files = FIRST},
    [SYS_flock] = {.files = FIRST},
    [SYS_getdents64] = {.files = FIRST},
    [SYS_fchdir] = {.files = FIRST},
    [SYS_timerfd_settime] = {.files = FIRST},
    [SYS_timerfd_gettime] = {.files = FIRST},
    [SYS_sendfile] = {.files = FIRST | SECOND},
    [SYS_copy_file_range] = {.files = FIRST | THIRD},
    [SYS_epoll_ctl] = {.files = FIRST | THIRD},
    [SYS_close] = {FIRST, .handler = __lbox_close},
    [SYS_dup] = {FIRST, .handler = __lbox_dup},
    [SYS_dup3] = {FIRST, .handler = __lbox_dup3},
    [SYS_fcntl] = {FIRST, .handler = __lbox_fcntl},
    [SYS_epoll_pwait] = {FIRST, .handler = __lbox_epoll_pwait},
    [SYS_ppoll] = {.handler = __lbox_ppoll},
    [SYS_pselect6] = {.handler = __lbox_pselect6},

    [SYS_pipe2] = {.handler = __lbox_pipe2},
    [SYS_socketpair] = {.handler = __lbox_socketpair},
    [SYS_eventfd2] = {.manner = MAKES_FILE},
    [SYS_epoll_create1] = {.manner = MAKES_FILE},
    [SYS_timerfd_create] = {.manner = MAKES_FILE},
    [SYS_memfd_create] = {.manner = MAKES_FILE},

    [SYS_openat] = {.folders = FIRST, .handler = __lbox_openat},
    [SYS_truncate] = {.manner = ON_PATH, __lbox_truncate},
    [SYS_linkat] = {.folders = FIRST | THIRD, .manner = ON_PATH, __lbox_linkat},
    [SYS_statfs] = {.manner = IN_FOLDERS, __lbox_statfs},
    [SYS_chdir] = {.manner = IN_FOLDERS, __lbox_chdir},
    [SYS_fchmod] = {FIRST, .manner = IN_FOLDERS, __lbox_fchmod},
    [SYS_fchown] = {FIRST, .manner = IN_FOLDERS, __lbox_fchown},
    [SYS_newfstatat] = AT(FIRST, __lbox_fstatat),
    [SYS_statx] = AT(FIRST, __lbox_statx),
    [SYS_faccessat] = AT(FIRST, __lbox_faccessat),
    [SYS_faccessat2] = AT(FIRST, __lbox_faccessat2),
    [SYS_readlinkat] = AT(FIRST, __lbox_readlinkat),
    [SYS_mkdirat] = AT(FIRST, __lbox_mkdirat),
    [SYS_unlinkat] = AT(FIRST, __lbox_unlinkat),
    [SYS_fchmodat] = AT(FIRST, __lbox_fchmodat),
    [SYS_fchownat] = AT(FIRST, __lbox_fchownat),
    [SYS_utimensat] = AT(FIRST, __lbox_utimensat),
    [SYS_symlinkat] = AT(SECOND, __lbox_symlinkat),
    [SYS_renameat2] = AT(FIRST | THIRD, __lbox_renameat2),

    [SYS_socket] = {.handler = __lbox_socket},
    [SYS_accept] = {FIRST, .manner = MAKES_FILE},
    [SYS_accept4] = {FIRST, .manner = MAKES_FILE},
    [SYS_getsockname] = {.files = FIRST},
    [SYS_getpeername] = {.files = FIRST},
    [SYS_recvfrom] = {.files = FIRST},
    [SYS_shutdown] = {.files = FIRST},
    [SYS_bind] = {FIRST, .handler = __lbox_bind},
    [SYS_listen] = {FIRST, .handler = __lbox_listen},
    [SYS_connect] = {FIRST, .handler = __lbox_connect},
    [SYS_sendto] = {FIRST, .handler = __lbox_sendto},
    [SYS_sendmsg] = {FIRST, .handler = __lbox_sendmsg},
    [SYS_recvmsg] = {FIRST, .handler = __lbox_recvmsg},
    [SYS_getsockopt] = {FIRST, .handler = __lbox_getsockopt},
    [SYS_setsockopt] = {FIRST, .handler = __lbox_setsockopt},
};

static bool pin_arguments(struct lbox_compartment *c, const struct rule *rule,
                          const long a[6]) {
  if (rule->manner == WRITES && __lbox_is_stderr(a[0]))
    return true;
  for (unsigned i = 0; (rule->files | rule->folders) >> i; i++) {
    bool is_file = rule->files >> i & 1;
    bool is_folder = (rule->folders >> i & 1) && a[i] != AT_FDCWD;
    if ((is_file || is_folder) && !__lbox_pin_file_as(c, a[i], rule->handler))
      return false;
  }
  return true;
}

static long handle(struct lbox_compartment *c, long number,
                   const struct rule *rule, const long a[6]) {
  enum manner manner = rule->manner;
  if (manner == WRITES)
    return __lbox_write(c, number, a);
  if (manner == MAKES_FILE)
    return has_room_for_file(c) ? __lbox_give_file(c, forward(c, number, a), 0)
                                : -EMFILE;
  if (!rule->handler || (manner == IN_FOLDERS && c->policy->has_all_folders))
    return forward(c, number, a);
  if (manner == PLAIN)
    return rule->handler(c, a);
  if (manner == ON_HEAP) {
    __lbox_lock();
    long result = rule->handler(c, a);
    __lbox_unlock();
    return result == -EPERM ? __lbox_refuse_call(c, number) : result;
  }
  begin_critical(__lbox_self);
  long result = rule->handler(c, a);
  end_critical(__lbox_self);
  return result;
}

static __attribute__((noinline)) long
follow_rule(struct lbox_compartment *c, long number, const long a[6]) {
  const struct rule *rule = &rules[number];
  size_t height = __lbox_self->undo_height;
  long result = pin_arguments(c, rule, a) ? handle(c, number, rule, a)
                                          : __lbox_refuse_call(c, number);
  if (__lbox_self->undo_height != height)
    __lbox_undo_to(__lbox_self, height);
  return result;
}

static __attribute__((noinline)) long
answer_ungranted(struct lbox_compartment *c, long number, const long a[6]) {
  if (number == LBOX_SYS_ABORT) {
    if (c->row->holds_main)
      __lbox_die(SIGABRT);
    __lbox_blame(c, LBOX_FAULT_EXIT, 0, "it called abort");
    return 0;
  }
  if (number == LBOX_SYS_GETENV && LEARNS(variable, c, a[0]))
    return 0;
  long result =
      c == __lbox_holder ? __lbox_answer_main(c, number, a) : NOT_ANSWERED;
  if (result == NOT_ANSWERED)
    result = __lbox_answer_own(c, number, a[0], a[1]);
  if (result != NOT_ANSWERED)
    return result;
  return LEARNS(call, c, number) ? follow_rule(c, number, a)
                                 : __lbox_refuse_call(c, number);
}

/* The linker makes this an entry for every compartment. The gate adds label. */
long __lbox_system_call(long a0, long a1, long a2, long a3, long a4, long a5,
                        long number, uintptr_t label) {
  struct lbox_compartment *c = __lbox_by_label[label];
  const long a[6] = {a0, a1, a2, a3, a4, a5};
  if (!may_call(c, number))
    return answer_ungranted(c, number, a);
  const struct rule *rule = &rules[number];
  return rule->handler || rule->files || rule->manner != PLAIN
             ? follow_rule(c, number, a)
             : forward(c, number, a);
}
