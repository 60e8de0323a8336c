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
#include <stdlib.h>

/* It is kept in a jmp_buf, where a larger signal mask would be. */
enum { JUMP_VALUE = WORDS_IN_USE };

_Noreturn void __longjmp(jmp_buf target, int value);
/* Linked only with pthread_cancel. */
weak long __cancel(void);
/* Only with sigaction. */
weak int __sigaction(int, const struct sigaction *, struct sigaction *);

int main(int, char **, char **);
extern char **__environ;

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

/* pthread_exit calls this after its own destructors, and before it locks. */
void __lbox_thread_ending(void) {
  __lbox_own_call(LBOX_SYS_LEAVE_OTHERS, 0, 0);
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

__attribute__((destructor)) static void note_exit(void) {
  __lbox_is_exiting = true;
}

void __lbox_announce_abort(void) {
  struct sigaction action;
  if (__sigaction && !__sigaction(SIGABRT, NULL, &action) &&
      action.sa_handler != SIG_DFL)
    __lbox_own_call(SYS_tkill, __lbox_thread_id(), SIGABRT);
}

static _Thread_local volatile bool is_at_cancellation_point;

/* The root repeats a cancellation until it has taken effect. */
long __syscall_cp_asm(volatile int *cancel, long number, long a, long b, long c,
                      long d, long e, long f) {
  if (*cancel)
    return __cancel();
  bool outer = is_at_cancellation_point;
  is_at_cancellation_point = true;
  long result = __lbox_syscall(a, b, c, d, e, f, number);
  is_at_cancellation_point = outer;
  return result;
}

/* musl's handler for a cancellation names these. It never runs here. */
const char __cp_begin[1], __cp_end[1], __cp_cancel[1];

static unsigned handle_cancellation(const struct lbox_signal *signal) {
  pthread_t self = __pthread_self();
  if (!self->cancel || self->canceldisable == PTHREAD_CANCEL_DISABLE)
    return 0;
  if (self->cancelasync && signal->was_inside)
    __cancel();
  return LBOX_CANCEL_AGAIN |
         (self->cancelasync || is_at_cancellation_point ? LBOX_CANCEL_CALL : 0);
}

static unsigned run_handler(struct lbox_signal *signal) {
  if (signal->info.si_signo == SIGCANCEL)
    return handle_cancellation(signal);
  ucontext_t context = {.uc_sigmask = {{signal->mask}}};
  ((void (*)(int, siginfo_t *, void *))signal->handler)(
      signal->info.si_signo, &signal->info, &context);
  return 0;
}

static unsigned handler_depth(void) {
  uintptr_t hint;
  __asm__ volatile("mv %0, gp" : "=r"(hint));
  return hint / sizeof(struct lbox_slot) % STRANDS_PER_THREAD;
}

void longjmp(jmp_buf target, int value) {
  if (handler_depth()) {
    target->__ss[JUMP_VALUE] = value;
    __lbox_own_call(LBOX_SYS_JUMP, (long)target->__jb[SAVED_SP], (long)target);
  }
  __longjmp(target, value);
}

_Noreturn void _longjmp(jmp_buf, int) __attribute__((alias("longjmp")));

uintptr_t __lbox_serve_main(uintptr_t request, uintptr_t argument) {
  if (request == LBOX_RUN_HANDLER)
    return run_handler((struct lbox_signal *)argument);
  struct __jmp_buf_tag *target = (struct __jmp_buf_tag *)argument;
  if (request == LBOX_FINISH_JUMP)
    __longjmp(target, (int)target->__ss[JUMP_VALUE]);
  __pthread_self()->stack = __builtin_frame_address(0);
  if (request == LBOX_RUN_MAIN) {
    __pthread_self()->stack_size = argument;
    exit(main(__lbox_startup->argc, __lbox_startup->argv, __environ));
  }
  const struct launch *launch = (const struct launch *)argument;
  launch->function(launch->argument);
  __lbox_exit_thread(NULL, 0);
}
