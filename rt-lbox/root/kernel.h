/* SPDX-License-Identifier: MIT */
/*
 * System calls, made directly: the program may have replaced libc's functions,
 * and errno belongs to it. Each returns a negative error number on failure.
 */
#ifndef LBOX_RT_KERNEL_H
#define LBOX_RT_KERNEL_H

#include "abi/platform.h"
#include <errno.h>
#include <stdbool.h>
#include <sys/syscall.h>

static inline long kernel_call(long number, const long arguments[6]) {
  register long a0 __asm__("a0") = arguments[0];
  register long a1 __asm__("a1") = arguments[1];
  register long a2 __asm__("a2") = arguments[2];
  register long a3 __asm__("a3") = arguments[3];
  register long a4 __asm__("a4") = arguments[4];
  register long a5 __asm__("a5") = arguments[5];
  /* A restarted call comes back with another number. */
  register long a7 __asm__("a7") = number;
  __asm__ volatile("ecall"
                   : "+r"(a0), "+r"(a7)
                   : "r"(a1), "r"(a2), "r"(a3), "r"(a4), "r"(a5)
                   : "memory");
  return a0;
}

#define KERNEL(name, ...) kernel_call(SYS_##name, (long[6]){__VA_ARGS__})

static inline bool failed(long result) { return result < 0 && result > -4096; }

/* For the functions of lbox.h, which follow libc's convention. */
static inline int report_error(long error) {
  if (error)
    errno = (int)-error;
  return error ? -1 : 0;
}

struct kernel_sigaction {
  void *handler;
  unsigned long flags;
  unsigned long mask;
};

#endif
