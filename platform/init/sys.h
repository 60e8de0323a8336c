/* SPDX-License-Identifier: MIT */
/*
 * System calls without a libc. Each returns its result, or minus an errno.
 */
#ifndef LBOX_PLATFORM_INIT_SYS_H
#define LBOX_PLATFORM_INIT_SYS_H

#include <asm/unistd.h>
#include <linux/errno.h>
#include <linux/fcntl.h>
#include <stdbool.h>
#include <stddef.h>

long system_call(long, long, long, long, long, long, long number);

/* sys(name, argument...): missing arguments are 0. */
#define sys(name, ...) SYS_PADDED(__NR_##name, __VA_ARGS__, 0, 0, 0, 0, 0, 0)
#define SYS_PADDED(number, a, b, c, d, e, f, ...)                              \
  system_call((long)(a), (long)(b), (long)(c), (long)(d), (long)(e),           \
              (long)(f), number)

static inline long sys_open(const char *path, int flags) {
  return sys(openat, AT_FDCWD, path, flags | O_CLOEXEC | O_NOCTTY);
}

static inline size_t length(const char *text) {
  size_t size = 0;
  while (text[size])
    size++;
  return size;
}

#endif
