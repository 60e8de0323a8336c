/* SPDX-License-Identifier: MIT */
/*
 * The root's setjmp and longjmp. The thread's position among its calls is kept
 * in the part of a jmp_buf that musl leaves for a larger signal mask.
 */
#include "rt-lbox/root/recover.h"
#include <setjmp.h>

_Static_assert(sizeof(struct position) <=
                   sizeof(((jmp_buf){0})->__ss) - WORDS_IN_USE * sizeof(long),
               "a position fits in a jmp_buf");

_Noreturn void __longjmp(jmp_buf target, int value);

static struct position *position_in(jmp_buf target) {
  return (struct position *)&target->__ss[WORDS_IN_USE];
}

/* setjmp.S calls this, and goes on with what it returns. */
void *__lbox_before_setjmp(jmp_buf target) {
  if (__lbox_self)
    __lbox_note_position(position_in(target));
  return target;
}

/* A signal stack can be armed again only once it has been left. */
static _Noreturn void finish_on_target_stack(jmp_buf target, int value) {
  __lbox_arm_signal_stack(target->__jb[SAVED_SP] - 1);
  __longjmp(target, value);
}

void longjmp(jmp_buf target, int value) {
  const struct position *position = position_in(target);
  struct thread *t = __lbox_self;
  bool leaves_handler = t && t->depth != position->depth;
  if (leaves_handler || (t && __lbox_callback != position->callback))
    __lbox_unwind(position, false);
  if (!leaves_handler)
    __longjmp(target, value);

  register void *a0 __asm__("a0") = target;
  register long a1 __asm__("a1") = value;
  __asm__ volatile("mv sp, %0\n jr %1"
                   :
                   : "r"(target->__jb[SAVED_SP]), "r"(finish_on_target_stack),
                     "r"(a0), "r"(a1)
                   : "memory");
  __builtin_unreachable();
}

_Noreturn void _longjmp(jmp_buf, int) __attribute__((alias("longjmp")));
