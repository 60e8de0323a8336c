/* SPDX-License-Identifier: MIT */
/*
 * The bottom of libc's threads and signals in the compartment that holds main.
 * musl keeps its own records as usual, and the root stands in for the kernel.
 */
#define _GNU_SOURCE
#include "pthread_impl.h"

/* This one needs the first. */
#include "rt-lbox/guest/guest.h"
#include <sched.h>
#include <setjmp.h>
#include <stdarg.h>

enum { SAVED_SP = 12 };

_Noreturn void __longjmp(jmp_buf target, int value);
/* Linked only with pthread_cancel. */
weak long __cancel(void);

struct launch {
  int (*function)(void *);
  void *argument;
};

/* The thread runs on a stack of the root's making. musl's holds only this. */
int __clone(int (*function)(void *), void *stack, int flags, void *argument,
            ...) {
  if (!(flags & CLONE_THREAD))
    return (int)__lbox_own_call(SYS_clone, flags, (long)stack);
  va_list rest;
  va_start(rest, argument);
  long id = va_arg(rest, long);
  pthread_t tp = va_arg(rest, pthread_t);
  va_end(rest);
  struct launch *launch = (struct launch *)((uintptr_t)stack & -16) - 1;
  *launch = (struct launch){function, argument};
  return (int)__lbox_system_call((long)launch, (long)tp,
                                 (long)tp[-1].stack_size, id, 0, 0,
                                 LBOX_SYS_SPAWN);
}

void __lbox_exit_thread(void *mapping, size_t size) {
  /* Without threads there is no list, and the lock is linked all the same. */
  for (;;)
    __lbox_system_call((long)&__thread_list_lock, (long)mapping, (long)size, 0,
                       0, 0, LBOX_SYS_END_THREAD);
}

void __unmapself(void *mapping, size_t size) {
  __lbox_exit_thread(mapping, size);
}

/* The root repeats a cancellation until it has taken effect. */
long __syscall_cp_asm(volatile int *cancel, long number, long a, long b, long c,
                      long d, long e, long f) {
  return *cancel ? __cancel() : __lbox_syscall(a, b, c, d, e, f, number);
}

/* musl's handler for a cancellation names these. It never runs here. */
const char __cp_begin[1], __cp_end[1], __cp_cancel[1];

static bool handle_cancellation(const struct lbox_signal *signal) {
  pthread_t self = __pthread_self();
  if (!self->cancel || self->canceldisable == PTHREAD_CANCEL_DISABLE)
    return false;
  if (self->cancelasync && signal->was_inside)
    __cancel();
  return true;
}

static bool run_handler(struct lbox_signal *signal) {
  if (signal->info.si_signo == SIGCANCEL)
    return handle_cancellation(signal);
  ucontext_t context = {.uc_sigmask = {{signal->mask}}};
  ((void (*)(int, siginfo_t *, void *))signal->handler)(
      signal->info.si_signo, &signal->info, &context);
  return false;
}

/* The stack that is left may be gone by the time that the jump is made. */
static _Thread_local int jump_value;

static unsigned handler_depth(void) {
  uintptr_t hint;
  __asm__ volatile("mv %0, gp" : "=r"(hint));
  return hint / sizeof(struct lbox_slot) % STRANDS_PER_THREAD;
}

void longjmp(jmp_buf target, int value) {
  if (handler_depth()) {
    jump_value = value;
    __lbox_own_call(LBOX_SYS_JUMP, (long)target->__jb[SAVED_SP], (long)target);
  }
  __longjmp(target, value);
}

_Noreturn void _longjmp(jmp_buf, int) __attribute__((alias("longjmp")));

uintptr_t __lbox_serve_main(uintptr_t request, uintptr_t argument) {
  if (request == LBOX_RUN_HANDLER)
    return run_handler((struct lbox_signal *)argument);
  if (request == LBOX_FINISH_JUMP)
    __longjmp((void *)argument, jump_value);
  const struct launch *launch = (const struct launch *)argument;
  __pthread_self()->stack = __builtin_frame_address(0);
  launch->function(launch->argument);
  __lbox_exit_thread(NULL, 0);
}
