/* SPDX-License-Identifier: MIT */
/*
 * A strand gets its stack when it first enters: the gate finds its slot owned
 * and refuses, and the fault handler sees from the root's own records that this
 * is because there is no stack yet.
 */
#include "rt-lbox/root/visit.h"
#include "rt-lbox/root/lock.h"
#include "rt-lbox/root/pages.h"
#include "rt-lbox/root/private.h"
#include "rt-lbox/root/recover.h"
#include <stdatomic.h>

/* A stub may send the root this much of what lies above its arguments. */
#define STACK_SLACK (LBOX_VARIADIC_WORDS * sizeof(long))

enum { THREAD_ID_BITS = 22 };

struct visit *__lbox_begin_visit(struct lbox_compartment *c) {
  struct visit *v = &__lbox_self->visits[c->index];
  begin_critical(__lbox_self);
  if (v->generation != c->generation)
    *v = (struct visit){.generation = c->generation};
  end_critical(__lbox_self);
  return v;
}

/*
 * A handler shares its thread's TLS. But if the handlers are one compartment's,
 * each strand is a thread of its own to the others: otherwise it could enter
 * them in the middle of a call, and pass their recursive locks.
 */
static unsigned tls_index(const struct lbox_compartment *c, unsigned depth) {
  return __lbox_holder && __lbox_holder->row->has_handlers && c != __lbox_holder
             ? depth
             : 0;
}

void __lbox_idle_slot(struct lbox_compartment *c, unsigned depth) {
  if (!has_stack(__lbox_self, c, depth))
    return;
  const struct visit *v = visit(c);
  struct lbox_slot *slot = slot_of(c, __lbox_self, depth);
  slot->sp = v->stacks[depth].end - STACK_SLACK;
  slot->tp = v->tps[tls_index(c, depth)];
  slot->state = LBOX_SLOT_IDLE;
}

bool __lbox_map_stack(struct lbox_compartment *c) {
  struct thread *t = __lbox_self;
  size_t size = c->policy->stack_size;
  struct range stack = __lbox_map_private(
      c, PAGE_STACK, size == LBOX_UNLIMITED ? t->stack_size : size);
  visit(c)->stacks[t->depth] = stack;
  return stack.start;
}

void __lbox_lend_tls(struct lbox_compartment *c) {
  struct thread *t = __lbox_self;
  if (!tls_index(c, t->depth) || !visit(c)->tps[0])
    return;
  if (!has_stack(t, c, t->depth) && __lbox_map_stack(c))
    __lbox_idle_slot(c, t->depth);
  slot_of(c, t, t->depth)->tp = visit(c)->tps[0];
}

void __lbox_open_strand(struct lbox_compartment *c, enum lbox_request request,
                        uintptr_t argument) {
  struct thread *t = __lbox_self;
  bool has_room = __lbox_map_stack(c);
  unsigned index = tls_index(c, t->depth);
  uintptr_t *tp = &visit(c)->tps[index];
  __lbox_idle_slot(c, t->depth);
  if (has_room && !*tp) {
    /* The id is the owner of its locks, and the kernel's are below this. */
    if (request == LBOX_BEGIN_THREAD)
      argument |= index << THREAD_ID_BITS;
    *tp = c->row->service(request, argument);
    slot_of(c, t, t->depth)->tp = *tp;
  }
  if (!has_room || !*tp)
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
  if (!v || c->is_faulted)
    return;
  /* Each strand's TLS is ended on the thread's own stack, which may be new. */
  for (unsigned index = STRANDS_PER_THREAD; index--;)
    if (v->tps[index] && (v->stacks[0].start || __lbox_map_stack(c))) {
      __lbox_idle_slot(c, 0);
      slot_of(c, __lbox_self, 0)->tp = v->tps[index];
      c->row->service(LBOX_END_THREAD, 0);
    }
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
