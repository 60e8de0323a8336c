/* SPDX-License-Identifier: MIT */
/* Each side sets its own flag and then reads the other's, so one sees the
 * other. */
#include "rt-lbox/root/park.h"
#include "rt-lbox/root/deadline.h"
#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/lock.h"

/* It is sent under the lock, and arrives when a system call returns. */
static __attribute__((cold, noinline)) void await_kick(struct thread *t) {
  t->may_be_kicked = false;
  __lbox_lock();
  __lbox_unlock();
  KERNEL(sched_yield, 0);
}

void __lbox_park(void) {
  struct thread *t = __lbox_self;
  if (!t || t->is_lent)
    return;
  if (t->timer_is_set)
    __lbox_pause_timer();
  t->parked_callback = __lbox_callback;
  t->is_parked = true;
  if (t->may_be_kicked)
    await_kick(t);
}

void __lbox_unpark(void) {
  struct thread *t = __lbox_self;
  if (!t || t->is_lent)
    return;
  t->is_parked = false;
  while (t->is_inspected)
    KERNEL(sched_yield, 0);
  if (t->timer_is_paused)
    __lbox_resume_timer();
}
