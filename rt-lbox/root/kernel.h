/* SPDX-License-Identifier: MIT */
/*
 * System calls, made directly: the program may have replaced libc's functions,
 * and errno belongs to it. Each returns a negative error number on failure.
 */
#ifndef LBOX_RT_KERNEL_H
#define LBOX_RT_KERNEL_H

#include "abi/platform.h"
#include <stdbool.h>
#include <sys/syscall.h>

static inline long kernel_call(long number, const long arguments[6],
                               long label) {
  register long a0 __asm__("a0") = arguments[0];
  register long a1 __asm__("a1") = arguments[1];
  register long a2 __asm__("a2") = arguments[2];
  register long a3 __asm__("a3") = arguments[3];
  register long a4 __asm__("a4") = arguments[4];
  register long a5 __asm__("a5") = arguments[5];
  register long a6 __asm__("a6") = label;
  /* A restarted call comes back with another number. */
  register long a7 __asm__("a7") = number;
  __asm__ volatile("ecall"
                   : "+r"(a0), "+r"(a7)
                   : "r"(a1), "r"(a2), "r"(a3), "r"(a4), "r"(a5), "r"(a6)
                   : "memory");
  return a0;
}

#define KERNEL(name, ...) kernel_call(SYS_##name, (long[6]){__VA_ARGS__}, 0)

/* The hardware checks every access that the call makes against the label. */
static inline long kernel_on_behalf(unsigned label, long number,
                                    const long arguments[6]) {
  return kernel_call(number | LBOX_SYSCALL_ON_BEHALF, arguments, label);
}

static inline bool failed(long result) { return result < 0 && result > -4096; }

struct kernel_sigaction {
  void *handler;
  unsigned long flags;
  unsigned long mask;
};

#endif
