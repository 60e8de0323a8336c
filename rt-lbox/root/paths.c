/* SPDX-License-Identifier: MIT */
/*
 * Each of these opens the file that its path names, and then acts on the
 * descriptor, so what was judged is what is used.
 */
#define _GNU_SOURCE
#include "rt-lbox/root/paths.h"
#include "rt-lbox/root/arguments.h"
#include "rt-lbox/root/files.h"
#include "rt-lbox/root/forward.h"
#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/learn.h"
#include "rt-lbox/root/ordinary.h"
#include "rt-lbox/root/refusal.h"
#include <fcntl.h>
#include <unistd.h>

enum { STATX_SIZE = 256, SETS_ID = S_ISUID | S_ISGID };

long __lbox_look_up_argument(struct lbox_compartment *c, long folder,
                             uintptr_t name, struct lookup *l) {
  long error = __lbox_fetch_string(c, l->path, name, PATH_MAX);
  return error ? error : __lbox_look_up(c, folder, l);
}

static long refuse_file(struct lbox_compartment *c, const struct lookup *l) {
  return __lbox_refuse_on(c, l->number, l->path, "is not an ordinary file");
}

/* What was opened is judged, so the file is truncated only afterwards. */
long __lbox_openat(struct lbox_compartment *c, const long a[6]) {
  PROBE_FRAME();
  unsigned flags = a[2];
  if (flags & O_PATH)
    flags &= O_PATH | O_CLOEXEC | O_DIRECTORY | O_NOFOLLOW;
  bool creates = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE;
  bool writes = flags & (O_WRONLY | O_RDWR);
  if (creates && (a[3] & SETS_ID) && !c->policy->has_all_folders)
    return __lbox_refuse_call(c, SYS_openat);
  if (!has_room_for_file(c))
    return -EMFILE;

  char path[PATH_MAX + 1];
  struct lookup l = {
      SYS_openat, writes || creates || (flags & O_TRUNC) ? MAY_WRITE : MAY_READ,
      flags & ~(O_TRUNC | O_ASYNC), creates ? a[3] & 07777 : 0, .path = path};
  long fd = __lbox_look_up_argument(c, a[0], a[1], &l);
  if (failed(fd))
    return fd;
  struct stat file = {0};
  long error = __lbox_is_ordinary(fd, &file) ? 0 : refuse_file(c, &l);
  if (!error && (flags & O_TRUNC) && writes && S_ISREG(file.st_mode))
    error = KERNEL(ftruncate, fd, 0);
  unsigned rights = FILE_HAS_PATH | (l.rights & MAY_ALTER ? FILE_MAY_ALTER : 0);
  return error ? close_with(fd, error) : __lbox_give_file(c, fd, rights);
}

long __lbox_truncate(struct lbox_compartment *c, const long a[6]) {
  PROBE_FRAME();
  char path[PATH_MAX + 1];
  struct lookup l = {SYS_truncate, MAY_WRITE, O_PATH | O_CLOEXEC, .path = path};
  long fd = __lbox_look_up_argument(c, AT_FDCWD, a[0], &l);
  return USING(fd, __lbox_is_ordinary(fd, &(struct stat){0})
                       ? KERNEL(truncate, (long)__lbox_alias_of(fd).text, a[1])
                       : refuse_file(c, &l));
}

/* Learning comes by way of the file's path, as that is what a policy names. */
static bool may_alter(struct lbox_compartment *c, long fd) {
  PROBE_FRAME();
  char path[PATH_MAX];
  return c->policy->has_all_folders ||
         __lbox_has_file_right(c, fd, FILE_MAY_ALTER) ||
         (IS_LEARNING && __lbox_has_file_right(c, fd, FILE_HAS_PATH) &&
          !__lbox_name_folder(fd, path) &&
          __lbox_learn_path(c, path, MAY_ALTER));
}

/* The file that an *at call names, with these of its flags. */
struct target {
  long number;
  unsigned need;
  long folder, name, flags;
};

/* Returns a new descriptor. The real path, if there is one, is left behind. */
static long open_target_into(struct lbox_compartment *c, struct target t,
                             char *path) {
  long error = __lbox_fetch_string(c, path, t.name, PATH_MAX);
  if (error)
    return error;
  if (!path[0] && (t.flags & AT_EMPTY_PATH)) {
    if (t.folder != AT_FDCWD)
      return t.need == MAY_ALTER && !may_alter(c, t.folder)
                 ? __lbox_refuse_call(c, t.number)
                 : KERNEL(fcntl, t.folder, F_DUPFD_CLOEXEC, 0);
    memcpy(path, ".", 2);
  }
  unsigned flags = t.flags & AT_SYMLINK_NOFOLLOW ? O_NOFOLLOW : 0;
  return __lbox_look_up(c, t.folder,
                        &(struct lookup){t.number, t.need,
                                         flags | O_PATH | O_CLOEXEC,
                                         .path = path});
}

static long open_target(struct lbox_compartment *c, struct target t) {
  PROBE_FRAME();
  char path[PATH_MAX + 1];
  return open_target_into(c, t, path);
}

long __lbox_fstatat(struct lbox_compartment *c, const long a[6]) {
  long fd = open_target(
      c, (struct target){SYS_newfstatat, MAY_SEE, a[0], a[1], a[3]});
  return USING(fd, forward(c, SYS_fstat, (long[6]){fd, a[2]}));
}

long __lbox_statfs(struct lbox_compartment *c, const long a[6]) {
  long fd =
      open_target(c, (struct target){SYS_statfs, MAY_SEE, AT_FDCWD, a[0], 0});
  return USING(fd, forward(c, SYS_fstatfs, (long[6]){fd, a[1]}));
}

long __lbox_statx(struct lbox_compartment *c, const long a[6]) {
  uint64_t status[STATX_SIZE / sizeof(uint64_t)] = {0};
  long fd =
      open_target(c, (struct target){SYS_statx, MAY_SEE, a[0], a[1], a[2]});
  long error = USING(fd, KERNEL(statx, fd, (long)"", a[2] | AT_EMPTY_PATH, a[3],
                                (long)status));
  return error ? error : __lbox_deliver(c, a[4], status, sizeof status);
}

long __lbox_readlinkat(struct lbox_compartment *c, const long a[6]) {
  PROBE_FRAME();
  char text[PATH_MAX + 1];
  int room = (int)a[3] < PATH_MAX ? (int)a[3] : PATH_MAX;
  long fd = open_target_into(
      c,
      (struct target){SYS_readlinkat, MAY_SEE, a[0], a[1], AT_SYMLINK_NOFOLLOW},
      text);
  if (failed(fd))
    return fd;
  long length = KERNEL(readlinkat, fd, (long)"", (long)text, room);
  /* Given a descriptor, the kernel says this of a file that is no link. */
  if (length == -ENOENT)
    length = -EINVAL;
  else if (!failed(length) && __lbox_is_kernels(fd))
    length = __lbox_refuse_call(c, SYS_readlinkat);
  KERNEL(close, fd);
  long error = failed(length) ? 0 : __lbox_deliver(c, a[2], text, length);
  return error ? error : length;
}

static bool allows(struct lbox_compartment *c, const char *path,
                   unsigned need) {
  return !path[0] || (__lbox_rights_at(c, path) & need) ||
         LEARNS(path, c, path, need);
}

/* To ask about a right that it lacks is not to be refused it. */
static long test_access(struct lbox_compartment *c, long number,
                        const long a[6], long flags) {
  PROBE_FRAME();
  char path[PATH_MAX + 1];
  long fd = open_target_into(
      c, (struct target){number, MAY_SEE, a[0], a[1], flags}, path);
  long error =
      USING(fd, KERNEL(faccessat2, fd, (long)"", a[2], flags | AT_EMPTY_PATH));
  if (!error && (((a[2] & R_OK) && !allows(c, path, MAY_READ)) ||
                 ((a[2] & W_OK) && !allows(c, path, MAY_WRITE))))
    return -EACCES;
  return error;
}

long __lbox_faccessat(struct lbox_compartment *c, const long a[6]) {
  return test_access(c, SYS_faccessat, a, 0);
}

long __lbox_faccessat2(struct lbox_compartment *c, const long a[6]) {
  return test_access(c, SYS_faccessat2, a, a[3]);
}

long __lbox_chdir(struct lbox_compartment *c, const long a[6]) {
  long fd =
      open_target(c, (struct target){SYS_chdir, MAY_SEE, AT_FDCWD, a[0], 0});
  return USING(fd, KERNEL(fchdir, fd));
}

/* Whoever ran such a program would lend it their rights. */
static bool makes_set_id_program(long fd, long mode) {
  struct stat file = {0};
  return (mode & SETS_ID) &&
         (KERNEL(fstat, fd, (long)&file) || !S_ISDIR(file.st_mode));
}

long __lbox_fchmod(struct lbox_compartment *c, const long a[6]) {
  return may_alter(c, a[0]) && !makes_set_id_program(a[0], a[1])
             ? forward(c, SYS_fchmod, a)
             : __lbox_refuse_call(c, SYS_fchmod);
}

long __lbox_fchmodat(struct lbox_compartment *c, const long a[6]) {
  long fd =
      open_target(c, (struct target){SYS_fchmodat, MAY_ALTER, a[0], a[1], 0});
  return USING(fd, makes_set_id_program(fd, a[2])
                       ? __lbox_refuse_call(c, SYS_fchmodat)
                       : KERNEL(fchmodat, AT_FDCWD,
                                (long)__lbox_alias_of(fd).text, a[2]));
}

long __lbox_fchown(struct lbox_compartment *c, const long a[6]) {
  return may_alter(c, a[0]) ? forward(c, SYS_fchown, a)
                            : __lbox_refuse_call(c, SYS_fchown);
}

long __lbox_fchownat(struct lbox_compartment *c, const long a[6]) {
  long fd = open_target(
      c, (struct target){SYS_fchownat, MAY_ALTER, a[0], a[1], a[4]});
  return USING(
      fd, KERNEL(fchownat, fd, (long)"", a[2], a[3], a[4] | AT_EMPTY_PATH));
}

long __lbox_utimensat(struct lbox_compartment *c, const long a[6]) {
  if (!a[1])
    return a[0] == AT_FDCWD || may_alter(c, a[0])
               ? forward(c, SYS_utimensat, a)
               : __lbox_refuse_call(c, SYS_utimensat);
  struct timespec times[2];
  long error = a[2] ? __lbox_fetch(c, times, a[2], sizeof times) : 0;
  if (error)
    return error;
  long fd = open_target(
      c, (struct target){SYS_utimensat, MAY_ALTER, a[0], a[1], a[3]});
  return USING(fd, KERNEL(utimensat, fd, (long)"", a[2] ? (long)times : 0,
                          a[3] | AT_EMPTY_PATH));
}
