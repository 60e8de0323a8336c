/* SPDX-License-Identifier: MIT */
/*
 * Keeps each descriptor to the compartment that opened it, and lets a
 * compartment open only ordinary files: none through which it could see this
 * process.
 */
#define _GNU_SOURCE
#include "rt-lbox/root/files.h"
#include "rt-lbox/root/forward.h"
#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/lock.h"
#include "rt-lbox/root/memory.h"
#include "rt-lbox/root/undo.h"
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/magic.h>
#include <linux/openat2.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/sysmacros.h>
#include <unistd.h>

enum { MAX_FILES = 1 << 16, MAX_MAPPED_FILES = 1 << 16 };

static struct descriptor {
  /* A label. */
  uint16_t holder;
  /* Its holder has closed it, and the last pin to go does so in the kernel. */
  bool is_closed;
  unsigned pins;
} descriptors[MAX_FILES];
/* No compartment has held this one, or a higher one. */
static long limit;
static _Atomic bool has_stderr;

static struct file_identity {
  dev_t device;
  ino_t inode;
} mapped_files[MAX_MAPPED_FILES];
static _Atomic size_t mapped_count;

/* Takes the result of a call that makes a descriptor. */
static long give(const struct lbox_compartment *c, long fd) {
  if (fd >= MAX_FILES) {
    KERNEL(close, fd);
    return -EMFILE;
  }
  if (fd < 0)
    return fd;
  __lbox_lock();
  descriptors[fd].holder = c->label;
  if (fd >= limit)
    limit = fd + 1;
  __lbox_unlock();
  return fd;
}

void __lbox_give_standard_streams(const struct lbox_compartment *c) {
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
    if (!failed(KERNEL(fcntl, fd, F_GETFD)))
      give(c, fd);
}

bool __lbox_pin_file(struct lbox_compartment *c, long fd) {
  __lbox_lock();
  bool holds = fd >= 0 && fd < limit && descriptors[fd].holder == c->label;
  if (holds) {
    descriptors[fd].pins++;
    set_undo(push_undo(__lbox_self, c), UNDO_FILE, (struct range){fd, 0});
  }
  __lbox_unlock();
  return holds;
}

void __lbox_unpin_file(long fd) {
  __lbox_lock();
  if (!--descriptors[fd].pins && descriptors[fd].is_closed) {
    descriptors[fd].is_closed = false;
    KERNEL(close, fd);
  }
  __lbox_unlock();
}

void __lbox_share_stderr(void) {
  has_stderr = !failed(KERNEL(fcntl, STDERR_FILENO, F_GETFD));
}

bool __lbox_is_stderr(long fd) { return fd == STDERR_FILENO && has_stderr; }

/* The next file that the root opens would take a closed stderr's number. */
void __lbox_forget_files(unsigned first, unsigned last) {
  if (first <= STDERR_FILENO && last >= STDERR_FILENO)
    has_stderr = false;
  __lbox_lock();
  for (long fd = first; fd <= last && fd < limit; fd++)
    descriptors[fd].holder = LBOX_LABEL_TOP;
  __lbox_unlock();
}

void __lbox_close_files(const struct lbox_compartment *c) {
  for (long fd = 0; fd != limit; fd++)
    if (descriptors[fd].holder == c->label) {
      descriptors[fd].holder = LBOX_LABEL_TOP;
      if (fd > STDERR_FILENO)
        KERNEL(close, fd);
    }
}

static bool is_same(const struct stat *file, struct file_identity other) {
  return file->st_dev == other.device && file->st_ino == other.inode;
}

/* Once the list is full, any file may have been mapped. */
static bool is_mapped(const struct stat *file) {
  for (size_t i = 0; i != mapped_count; i++)
    if (is_same(file, mapped_files[i]))
      return true;
  return mapped_count == MAX_MAPPED_FILES;
}

void __lbox_note_mapped_file(long fd) {
  struct stat file = {0};
  __lbox_lock();
  if (!KERNEL(fstat, fd, (long)&file) && !is_mapped(&file)) {
    mapped_files[mapped_count] =
        (struct file_identity){file.st_dev, file.st_ino};
    mapped_count++;
  }
  __lbox_unlock();
}

/* If the program cannot be found, any file may be it. */
static bool may_be_program(const struct stat *file) {
  struct stat program = {0};
  return KERNEL(newfstatat, AT_FDCWD, (long)"/proc/self/exe", (long)&program,
                0) ||
         is_same(file, (struct file_identity){program.st_dev, program.st_ino});
}

static bool is_harmless_device(dev_t device) {
  /* null, zero, full, random, urandom and tty. */
  static const unsigned char numbers[][2] = {{1, 3}, {1, 5}, {1, 7},
                                             {1, 8}, {1, 9}, {5, 0}};
  for (size_t i = 0; i != sizeof numbers / sizeof *numbers; i++)
    if (device == makedev(numbers[i][0], numbers[i][1]))
      return true;
  return false;
}

static bool is_ordinary(long fd, struct stat *file) {
  struct statfs system = {0};
  if (KERNEL(fstat, fd, (long)file) || KERNEL(fstatfs, fd, (long)&system))
    return false;
  if (S_ISCHR(file->st_mode))
    return is_harmless_device(file->st_rdev);
  switch (system.f_type) {
  case PROC_SUPER_MAGIC:
  case SYSFS_MAGIC:
  case DEBUGFS_MAGIC:
  case TRACEFS_MAGIC:
    return false;
  default:
    return S_ISREG(file->st_mode) ? !is_mapped(file) && !may_be_program(file)
                                  : !S_ISBLK(file->st_mode);
  }
}

static long copy_path(struct lbox_compartment *c, uintptr_t from,
                      char path[PATH_MAX]) {
  __lbox_self->copying = c;
  size_t size = __lbox_string_size(c, from, PATH_MAX);
  long error = 0;
  if (size) {
    memcpy(path, (const char *)from, size - 1);
    path[size - 1] = 0;
  } else {
    error = __lbox_string_size(c, from, SIZE_MAX) ? -ENAMETOOLONG : -EFAULT;
  }
  __lbox_self->copying = NULL;
  return error;
}

/*
 * What was opened is judged, not its name, which could change meanwhile. So the
 * file is truncated only afterwards.
 */
long __lbox_openat(struct lbox_compartment *c, const long a[6]) {
  char path[PATH_MAX];
  long error = copy_path(c, a[1], path);
  if (error)
    return error;

  unsigned flags = a[2];
  if (flags & O_PATH)
    flags &= O_PATH | O_CLOEXEC | O_DIRECTORY | O_NOFOLLOW;
  bool creates = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE;
  /* A magic link, such as /proc/self/fd/3, would reopen another's descriptor.
   */
  struct open_how how = {flags & ~(O_TRUNC | O_ASYNC),
                         creates ? a[3] & 07777 : 0, RESOLVE_NO_MAGICLINKS};
  long fd =
      __lbox_forward_as(c, LBOX_LABEL_TOP, SYS_openat2,
                        (long[6]){a[0], (long)path, (long)&how, sizeof how});
  if (failed(fd))
    return fd;

  struct stat file = {0};
  long result = is_ordinary(fd, &file) ? 0 : -EPERM;
  if (!result && (flags & O_TRUNC) && (flags & O_ACCMODE) != O_RDONLY &&
      S_ISREG(file.st_mode))
    result = KERNEL(ftruncate, fd, 0);
  if (!result)
    return give(c, fd);
  KERNEL(close, fd);
  return result;
}

/* Every compartment writes to stderr, so its holder can only let go of it. */
long __lbox_close(struct lbox_compartment *c, const long a[6]) {
  struct descriptor *d = &descriptors[a[0]];
  __lbox_lock();
  bool closes = d->holder == c->label && a[0] != STDERR_FILENO;
  d->holder = LBOX_LABEL_TOP;
  d->is_closed |= closes && d->pins > 1;
  long result = closes && !d->is_closed ? KERNEL(close, a[0]) : 0;
  __lbox_unlock();
  return result;
}

long __lbox_dup(struct lbox_compartment *c, const long a[6]) {
  return give(c, KERNEL(dup, a[0]));
}

long __lbox_dup3(struct lbox_compartment *c, const long a[6]) {
  if (a[1] != (int)a[1] || a[1] == STDERR_FILENO)
    return -EPERM;
  if (__lbox_pin_file(c, a[1]))
    return KERNEL(dup3, a[0], a[1], a[2]);
  /* This takes the number only if it is free. */
  long fd =
      KERNEL(fcntl, a[0], a[2] & O_CLOEXEC ? F_DUPFD_CLOEXEC : F_DUPFD, a[1]);
  if (failed(fd) || fd == a[1])
    return give(c, fd);
  KERNEL(close, fd);
  return -EPERM;
}

long __lbox_fcntl(struct lbox_compartment *c, const long a[6]) {
  switch (a[1]) {
  case F_DUPFD:
  case F_DUPFD_CLOEXEC:
    return give(c, KERNEL(fcntl, a[0], a[1], a[2]));
  case F_SETFL:
    /* O_ASYNC sends signals. */
    return a[2] & O_ASYNC ? -EPERM : KERNEL(fcntl, a[0], a[1], a[2]);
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
    return -EPERM;
  }
}
