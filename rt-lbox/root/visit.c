/* SPDX-License-Identifier: MIT */
/*
 * A strand gets its stack when it first enters: the gate finds its slot owned
 * and refuses, and the fault handler sees from the root's own records that this
 * is because there is no stack yet.
 */
#include "rt-lbox/root/visit.h"
#include "rt-lbox/root/lock.h"
#include "rt-lbox/root/pages.h"
#include "rt-lbox/root/recover.h"
#include <stdatomic.h>

/* A stub may send the root this much of what lies above its arguments. */
#define STACK_SLACK (LBOX_VARIADIC_WORDS * sizeof(long))

struct visit *__lbox_begin_visit(struct lbox_compartment *c) {
  struct visit *v = &__lbox_self->visits[c->index];
  begin_critical(__lbox_self);
  if (v->generation != c->generation)
    *v = (struct visit){.generation = c->generation};
  end_critical(__lbox_self);
  return v;
}

void __lbox_idle_slot(struct lbox_compartment *c, unsigned depth) {
  struct visit *v = find_visit(__lbox_self, c);
  if (!v || !v->stacks[depth].start)
    return;
  struct lbox_slot *slot = slot_of(c, __lbox_self, depth);
  slot->sp = v->stacks[depth].end - STACK_SLACK;
  slot->tp = v->tp;
  slot->state = LBOX_SLOT_IDLE;
}

void __lbox_open_strand(struct lbox_compartment *c, enum lbox_request request,
                        uintptr_t argument) {
  struct thread *t = __lbox_self;
  struct visit *v = visit(c);
  size_t size = c->policy->stack_size;
  v->stacks[t->depth] = __lbox_map_guarded(
      c, PAGE_STACK, size == LBOX_UNLIMITED ? t->stack_size : size);
  __lbox_idle_slot(c, t->depth);
  if (v->stacks[t->depth].start && !v->tp) {
    v->tp = c->row->service(request, argument);
    slot_of(c, t, t->depth)->tp = v->tp;
  }
  if (!v->stacks[t->depth].start || !v->tp)
    __lbox_blame(c, LBOX_FAULT_MEMORY, 0,
                 "it has no memory for another thread");
}

/*
 * A slot that is owned may be in use on another hart, by a context that a
 * compartment has moved there. Its stack is then left until a reset. Another
 * thread's visit is forgotten only in the child of a fork, where nothing runs.
 */
static void forget_visit(struct thread *t, struct lbox_compartment *c) {
  struct visit *v = find_visit(t, c);
  if (!v)
    return;
  for (unsigned depth = 0; depth != STRANDS_PER_THREAD; depth++)
    if (v->stacks[depth].start &&
        (atomic_exchange(&slot_of(c, t, depth)->state, LBOX_SLOT_OWNED) ||
         t != __lbox_self))
      __lbox_free_guarded(c, v->stacks[depth]);
  __lbox_free_guarded(c, v->transfer);
  for (unsigned i = 0; i != SPARES; i++)
    __lbox_free_guarded(c, v->spares[i]);
  v->generation = 0;
}

void __lbox_end_visit(struct lbox_compartment *c) {
  struct visit *v = find_visit(__lbox_self, c);
  if (!v || !v->tp || c->is_faulted)
    return;
  c->row->service(LBOX_END_THREAD, 0);
  __lbox_lock();
  forget_visit(__lbox_self, c);
  __lbox_unlock();
}

void __lbox_forget_visits(struct thread *t) {
  FOR_EACH_COMPARTMENT (c)
    forget_visit(t, c);
  forget_visit(t, &__lbox_root);
  for (unsigned depth = 0; depth != STRANDS_PER_THREAD; depth++)
    slot_of(&__lbox_root, t, depth)->state = LBOX_SLOT_OWNED;
}
