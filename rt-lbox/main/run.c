/* SPDX-License-Identifier: MIT */
/*
 * Runs main, and lets its compartment longjmp out of a signal handler.
 *
 * A handler is a strand of its own, above frames of the root's. To leave it,
 * the root goes back to where it first entered the target's strand, and enters
 * again, by the same call site, below the target's frame. The compartment then
 * finishes the jump itself, and may return from that first entry as usual.
 */
#define _GNU_SOURCE
#include "rt-lbox/main/main.h"
#include "rt-lbox/root/recover.h"
#include "rt-lbox/root/signals.h"
#include "rt-lbox/root/visit.h"
#include <setjmp.h>

struct base {
  jmp_buf place;
  const struct lbox_callback *callback;
  /* What the jump has brought. */
  volatile uintptr_t sp, argument;
  volatile uint64_t mask;
};

/* Only those up to the thread's depth are live. */
static _Thread_local struct base *bases[STRANDS_PER_THREAD];

uintptr_t __lbox_run_main(struct lbox_compartment *c, enum lbox_request request,
                          uintptr_t argument) {
  struct thread *t = __lbox_self;
  struct base base;
  base.callback = __lbox_callback;
  uintptr_t result;
  if (setjmp(base.place)) {
    t->spared = NULL;
    slot_of(c, t, t->depth)->sp = base.sp;
    set_signal_mask(base.mask);
    result = c->row->service(LBOX_FINISH_JUMP, base.argument);
  } else {
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    bases[t->depth] = &base;
    result = c->row->service(request, argument);
  }
  bases[t->depth] = NULL;
  if (c->is_faulted)
    __lbox_die_of(c);
  return result;
}

void __lbox_check_may_leave(struct lbox_compartment *c,
                            const struct lbox_callback *kept) {
  for (const struct lbox_callback *call = __lbox_callback; call != kept;
       call = call->outer)
    if (!call->relays) {
      __lbox_blame(c, LBOX_FAULT_ABANDONED, 0,
                   "it would have cut a callback of the root's short");
      __lbox_die_of(c);
    }
}

long __lbox_jump(struct lbox_compartment *c, const long a[6]) {
  struct thread *t = __lbox_self;
  unsigned depth = t->depth;
  while (depth && !range_holds(visit(c)->stacks[depth], a[0]))
    depth--;
  if (depth == t->depth)
    return 0;
  uint64_t mask = set_signal_mask(PROGRAM_SIGNALS);
  struct base *base = bases[depth];
  if (!base) {
    __lbox_blame(c, LBOX_FAULT_ABANDONED, 0,
                 "it jumped out of a signal handler to neither main, a thread "
                 "of its own nor another of its handlers");
    __lbox_die_of(c);
  }
  __lbox_check_may_leave(c, base->callback);
  for (unsigned above = depth + 1; above != STRANDS_PER_THREAD; above++)
    bases[above] = NULL;
  base->sp = a[0] & -16;
  base->argument = a[1];
  base->mask = mask;
  t->spared = c;
  longjmp(base->place, 1);
}

/* The linker puts this in the place of main. */
int __lbox_main(void) {
  struct lbox_compartment *c = __lbox_holder;
  __lbox_run_main(c, LBOX_RUN_MAIN, 0);
  __lbox_blame(c, LBOX_FAULT_EXIT, 0,
               "it came back from main without calling exit");
  __lbox_die_of(c);
}
