/* SPDX-License-Identifier: MIT */
/*
 * A thread that is blocked for a faulted compartment must come back. It is sent
 * a signal, which either interrupts the call or finds the thread between the
 * test of the flag and the ecall, and sends it back to the test.
 */
#define _GNU_SOURCE
#include "rt-lbox/root/forward.h"
#include "rt-lbox/root/park.h"
#include <errno.h>

extern const char __lbox_forward_test[], __lbox_forward_done[];

__attribute__((noinline)) long __lbox_forward_as(struct lbox_compartment *c,
                                                 unsigned label, long number,
                                                 const long a[6]) {
  struct thread *t = __lbox_self;
  t->forwarding = c;
  __lbox_park();
  register long a0 __asm__("a0") = a[0];
  register long a1 __asm__("a1") = a[1];
  register long a2 __asm__("a2") = a[2];
  register long a3 __asm__("a3") = a[3];
  register long a4 __asm__("a4") = a[4];
  register long a5 __asm__("a5") = a[5];
  register long a6 __asm__("a6") = label;
  register long a7 __asm__("a7") = number | LBOX_SYSCALL_ON_BEHALF;
  long is_faulted;
  __asm__ volatile("fence rw, rw\n"
                   "__lbox_forward_test:\n"
                   "lw %[is_faulted], 0(%[flag])\n"
                   "bnez %[is_faulted], __lbox_forward_done\n"
                   "ecall\n"
                   "__lbox_forward_done:"
                   : "+&r"(a0), "+&r"(a7), [is_faulted] "=&r"(is_faulted)
                   : "r"(a1), "r"(a2), "r"(a3), "r"(a4), "r"(a5),
                     "r"(a6), [flag] "r"(&c->is_faulted)
                   : "memory");
  long result = is_faulted ? -EINTR : a0;
  __lbox_unpark();
  __c11_atomic_store(&t->forwarding, NULL, __ATOMIC_RELAXED);
  return result;
}

void __lbox_recheck_forwarded(ucontext_t *context) {
  unsigned long *pc = &context->uc_mcontext.__gregs[REG_PC];
  if (range_holds((struct range){(uintptr_t)__lbox_forward_test,
                                 (uintptr_t)__lbox_forward_done},
                  *pc))
    *pc = (uintptr_t)__lbox_forward_test;
}

/* The kernel restarts a call by going back to its ecall. */
void __lbox_interrupt_forwarded(ucontext_t *context,
                                const struct lbox_compartment *c) {
  enum { ECALL_SIZE = 4, REG_A6 = 16 };
  unsigned long *r = context->uc_mcontext.__gregs;
  if (r[REG_PC] + ECALL_SIZE == (uintptr_t)__lbox_forward_done &&
      r[REG_A6] == c->label) {
    r[REG_PC] += ECALL_SIZE;
    r[REG_A0] = -EINTR;
  }
}
