/* SPDX-License-Identifier: MIT */
/*
 * The root installs a handler of its own for each of the compartment's, and
 * calls the compartment from it. The interrupted registers may be another's, so
 * they stay in the root.
 */
#define _GNU_SOURCE
#include "rt-lbox/main/main.h"
#include "rt-lbox/root/arguments.h"
#include "rt-lbox/root/deadline.h"
#include "rt-lbox/root/forward.h"
#include "rt-lbox/root/lock.h"
#include "rt-lbox/root/refusal.h"
#include "rt-lbox/root/report.h"
#include "rt-lbox/root/room.h"
#include "rt-lbox/root/signals.h"

static _Atomic uintptr_t handlers[SIGNAL_LIMIT];

void __lbox_pass_signal_on(int number, siginfo_t *info, ucontext_t *context) {
  /* A compartment's own fault never gets here. This is the root's. */
  if (is_fault(info) ||
      ((SIGNAL_BIT(number) & RUNTIME_SIGNALS) && blocks_all(context)))
    __lbox_die(number);
  struct lbox_compartment *c = __lbox_holder;
  struct thread *t = __lbox_self;
  uintptr_t end =
      make_room(push_undo(t, c), c, sizeof(struct lbox_signal) + 16).end;
  if (!end)
    __lbox_stop("cannot map memory for a signal");
  struct lbox_signal *signal =
      (struct lbox_signal *)((end - sizeof *signal) & -16);
  signal->handler = handlers[number];
  signal->info = *info;
  signal->mask = context->uc_sigmask.__bits[0];
  signal->was_inside = label_of(context) == c->label;
  uintptr_t wishes = __lbox_run_main(c, LBOX_RUN_HANDLER, (uintptr_t)signal);
  if (number == SIGNAL_OF_CANCEL && (wishes & LBOX_CANCEL_AGAIN))
    __lbox_retry_cancel();
  if (wishes & LBOX_CANCEL_CALL)
    __lbox_interrupt_forwarded(context, c);
  __lbox_release(1);
}

uint64_t __lbox_roots_signals(void) {
  return __lbox_signals_handled_but_by((void *)__lbox_pass_signal_on) |
         SIGNAL_BIT(SIGKICK);
}

long __lbox_set_handler(struct lbox_compartment *c, const long a[6]) {
  if (a[0] < 1 || a[0] >= SIGNAL_LIMIT)
    return -EINVAL;
  struct kernel_sigaction wanted = {0}, old = {0};
  long error = a[1] ? __lbox_fetch(c, &wanted, a[1], sizeof wanted) : 0;
  if (error)
    return error;
  uintptr_t handler = (uintptr_t)wanted.handler;
  if (is_handler(wanted.handler))
    wanted.handler = (void *)__lbox_pass_signal_on;

  __lbox_lock();
  bool is_refused =
      !c->row->has_handlers || (__lbox_roots_signals() & SIGNAL_BIT(a[0]));
  uintptr_t old_handler = handlers[a[0]];
  if (!is_refused) {
    if (is_handler(wanted.handler))
      handlers[a[0]] = handler;
    error = __lbox_sigaction(
        (long[6]){a[0], a[1] ? (long)&wanted : 0, (long)&old, a[3]});
  }
  __lbox_unlock();
  if (is_refused)
    return __lbox_refuse_call(c, SYS_rt_sigaction);
  if (old.handler == (void *)__lbox_pass_signal_on)
    old.handler = (void *)old_handler;
  return error || !a[2] ? error : __lbox_deliver(c, a[2], &old, sizeof old);
}
