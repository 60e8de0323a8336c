/* SPDX-License-Identifier: MIT */
/* Judges a file by what it is, since its names can change. */
#include "rt-lbox/root/ordinary.h"
#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/lock.h"
#include <fcntl.h>
#include <linux/magic.h>
#include <sys/statfs.h>
#include <sys/sysmacros.h>

enum { MAX_MAPPED_FILES = 1 << 16 };

static struct file_identity {
  dev_t device;
  ino_t inode;
} mapped_files[MAX_MAPPED_FILES], program;
static _Atomic size_t mapped_count;
static _Atomic bool knows_program;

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

static void find_program(void) {
  struct stat file = {0};
  __lbox_lock();
  if (!knows_program &&
      !KERNEL(newfstatat, AT_FDCWD, (long)"/proc/thread-self/exe", (long)&file,
              0)) {
    program = (struct file_identity){file.st_dev, file.st_ino};
    knows_program = true;
  }
  __lbox_unlock();
}

/* If the program cannot be found, any file may be it. */
static bool may_be_program(const struct stat *file) {
  if (!knows_program)
    find_program();
  return !knows_program || is_same(file, program);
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

bool __lbox_is_kernels(long fd) {
  struct statfs system = {0};
  long error = KERNEL(fstatfs, fd, (long)&system);
  /* The server of a network file system may say that of a link. */
  return (error && error != -ELOOP) || system.f_type == PROC_SUPER_MAGIC ||
         system.f_type == SYSFS_MAGIC || system.f_type == DEBUGFS_MAGIC ||
         system.f_type == TRACEFS_MAGIC;
}

bool __lbox_is_ordinary(long fd, struct stat *file) {
  if (KERNEL(fstat, fd, (long)file))
    return false;
  if (S_ISCHR(file->st_mode))
    return is_harmless_device(file->st_rdev);
  if (S_ISBLK(file->st_mode) || __lbox_is_kernels(fd))
    return false;
  return !S_ISREG(file->st_mode) || (!is_mapped(file) && !may_be_program(file));
}
