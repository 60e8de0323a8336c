/* SPDX-License-Identifier: MIT */
/*
 * A deadline costs the gates nothing. The thread's timer fires when the
 * earliest passes, and then at intervals until a call is found open or it is
 * lifted.
 */
#define _GNU_SOURCE
#include "rt-lbox/root/deadline.h"
#include "rt-lbox/root/lock.h"
#include "rt-lbox/root/recover.h"
#include "rt-lbox/root/reset.h"
#include "rt-lbox/root/signals.h"
#include <errno.h>
#include <time.h>

#define SECOND 1000000000UL
#define INTERVAL (SECOND / 100)

static uint64_t now(void) {
  struct timespec time = {0};
  KERNEL(clock_gettime, CLOCK_MONOTONIC, (long)&time);
  return time.tv_sec * SECOND + time.tv_nsec;
}

static long create_timer(struct thread *t) {
  struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID,
                           .sigev_signo = SIGKICK,
                           .sigev_value.sival_ptr = &__lbox_root,
                           .sigev_notify_thread_id = t->id};
  int timer = 0;
  long error =
      KERNEL(timer_create, CLOCK_MONOTONIC, (long)&event, (long)&timer);
  t->timer = error ? 0 : timer + 1;
  return error;
}

/* Sets the timer for what is due next, or stops it. */
static long set_timer(struct thread *t) {
  uint64_t next = t->cancel_waits ? now() + INTERVAL / 10 : UINT64_MAX;
  FOR_EACH_COMPARTMENT (c)
    if (t->deadlines[c->index].time && t->deadlines[c->index].time < next)
      next = t->deadlines[c->index].time;
  if (t->timer_is_paused)
    next = UINT64_MAX;
  t->timer_is_set = next != UINT64_MAX;
  if (!t->timer_is_set && !t->timer)
    return 0;
  struct itimerspec setting = {.it_interval.tv_nsec = INTERVAL};
  if (t->timer_is_set)
    setting.it_value =
        (struct timespec){(time_t)(next / SECOND), (long)(next % SECOND)};
  long error = t->timer ? 0 : create_timer(t);
  return error ? error
               : KERNEL(timer_settime, t->timer - 1, TIMER_ABSTIME,
                        (long)&setting);
}

int lbox_set_deadline(lbox_t c, uint64_t nanoseconds) {
  long error = -EINVAL;
  if (c && !is_root(c)) {
    struct thread *t = __lbox_self;
    uint64_t time;
    if (!nanoseconds || __builtin_add_overflow(now(), nanoseconds, &time) ||
        time > INT64_MAX)
      time = 0;
    begin_critical(t);
    t->deadlines[c->index] = (struct deadline){time, c->generation};
    error = set_timer(t);
    end_critical(t);
  }
  return report_error(error);
}

void __lbox_check_deadlines(ucontext_t *context) {
  struct thread *t = __lbox_self;
  if (!t->timer)
    return;
  bool changed = t->cancel_waits;
  if (t->cancel_waits)
    KERNEL(tkill, t->id, SIGNAL_OF_CANCEL);
  t->cancel_waits = false;

  uint64_t time = now();
  FOR_EACH_COMPARTMENT (c) {
    struct deadline *deadline = &t->deadlines[c->index];
    if (!deadline->time || deadline->time > time)
      continue;
    if (deadline->generation == c->generation) {
      if (!c->is_faulted && !__lbox_is_inside(c, context))
        continue;
      __lbox_blame(c, LBOX_FAULT_DEADLINE, 0, "it ran past its deadline");
      /* A sibling that it has called may never return to it. */
      if (label_of(context) != LBOX_LABEL_TOP && __lbox_is_awaited(c))
        __lbox_recover(context, c);
      else if (__lbox_is_awaited(c))
        continue;
    }
    deadline->time = 0;
    changed = true;
  }
  if (changed)
    set_timer(t);
}

static void set_paused(struct thread *t, bool is_paused) {
  begin_critical(t);
  t->timer_is_paused = is_paused;
  set_timer(t);
  end_critical(t);
}

void __lbox_pause_timer(void) {
  struct thread *t = __lbox_self;
  if (t->cancel_waits && t->forwarding && t->forwarding == __lbox_holder)
    return;
  FOR_EACH_COMPARTMENT (c)
    if (t->deadlines[c->index].time && __lbox_is_inside(c, NULL))
      return;
  set_paused(t, true);
}

void __lbox_resume_timer(void) { set_paused(__lbox_self, false); }

void __lbox_retry_cancel(void) {
  begin_critical(__lbox_self);
  __lbox_self->cancel_waits = true;
  set_timer(__lbox_self);
  end_critical(__lbox_self);
}

void __lbox_delete_timer(void) {
  if (__lbox_self->timer)
    KERNEL(timer_delete, __lbox_self->timer - 1);
}

void __lbox_forget_timer(void) {
  __lbox_self->timer = 0;
  set_timer(__lbox_self);
}
