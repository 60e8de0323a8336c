/* SPDX-License-Identifier: MIT */
/*
 * The system calls that take a path, or change a file's mode, owner or times.
 * Each takes the call's arguments, of which the descriptors are pinned.
 */
#ifndef LBOX_RT_PATHS_H
#define LBOX_RT_PATHS_H

#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/lookup.h"

/* paths.c: those that act on a file. */
system_call __lbox_openat, __lbox_truncate, __lbox_fstatat, __lbox_statx,
    __lbox_statfs, __lbox_faccessat, __lbox_faccessat2, __lbox_readlinkat,
    __lbox_chdir, __lbox_fchmod, __lbox_fchmodat, __lbox_fchown,
    __lbox_fchownat, __lbox_utimensat;

/* entries.c: those that act on a name in a folder. */
system_call __lbox_mkdirat, __lbox_unlinkat, __lbox_renameat2, __lbox_linkat,
    __lbox_symlinkat;

/* Copies the path from c's memory, and looks it up. */
long __lbox_look_up_argument(struct lbox_compartment *c, long folder,
                             uintptr_t name, struct lookup *l);

/* Closes the descriptor, unless it is an error, and passes the result on. */
static inline long close_with(long fd, long result) {
  if (!failed(fd))
    KERNEL(close, fd);
  return result;
}

/* The result of an expression that uses fd, or the error that fd is. */
#define USING(fd, expression) close_with(fd, failed(fd) ? (fd) : (expression))

#endif
