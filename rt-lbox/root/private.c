/* SPDX-License-Identifier: MIT */
/* Gives a thread its label, and memory with that label. */
#include "rt-lbox/root/private.h"
#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/lock.h"
#include "rt-lbox/root/memory.h"
#include "rt-lbox/root/report.h"
#include "rt-lbox/root/undo.h"

/* The kernel refuses this for what is another thread label's. */
static long take(const struct lbox_compartment *c, struct range r) {
  return KERNEL(prctl, LBOX_PR_RELABEL, r.start, range_size(r),
                c->label | __lbox_self->label);
}

static uint16_t *thread_label_at(const struct lbox_compartment *c,
                                 uintptr_t address) {
  return c->thread_labels + (page_at(c, address) - c->pages);
}

static void make_private(struct lbox_compartment *c, struct range r) {
  if (!r.start || !__lbox_self->label)
    return;
  if (take(c, r))
    __lbox_stop("cannot label memory for a thread");
  if (!c->thread_labels)
    c->thread_labels = __lbox_map_records(
        range_size(c->reservation) / LBOX_PAGE_SIZE * sizeof *c->thread_labels);
  for (uintptr_t page = r.start; page != r.end; page += LBOX_PAGE_SIZE) {
    *thread_label_at(c, page) = __lbox_self->label;
    *page_at(c, page) = (*page_at(c, page) & PAGE_USE) | PAGE_LABELLED;
  }
}

struct range __lbox_map_private(struct lbox_compartment *c, int use,
                                size_t size) {
  __lbox_lock();
  struct range r = __lbox_map_guarded(c, use, size);
  make_private(c, r);
  /* Another thread could write there before it had its label. */
  if (r.start && __lbox_self->label)
    KERNEL(madvise, r.start, range_size(r), MADV_DONTNEED);
  __lbox_unlock();
  return r;
}

static void make_visit_private(struct lbox_compartment *c) {
  const struct visit *v = find_visit(__lbox_self, c);
  if (!v)
    return;
  for (unsigned depth = 0; depth != STRANDS_PER_THREAD; depth++)
    make_private(c, v->stacks[depth]);
  for (unsigned i = 0; i != SPARES; i++)
    make_private(c, v->spares[i]);
  make_private(c, v->transfer);
}

/* Or 0, if there are too few. */
static unsigned label_numbered(size_t number) {
  unsigned step = 1U << (LBOX_LABEL_BITS - __lbox_thread_bits);
  for (unsigned label = step; label <= LBOX_LABEL_MASK; label += step)
    if ((uint64_t)__builtin_popcount(label) == __lbox_thread_bits / 2 &&
        !number--)
      return label;
  return 0;
}

/* A large copy of an open call's is in the undo log, and would stay shared. */
static bool holds_mapping(const struct thread *t) {
  for (size_t i = 0; i != t->undo_height; i++)
    if (t->undo_log[i].kind == UNDO_MAPPING)
      return true;
  return false;
}

long __lbox_isolate_thread(const struct lbox_compartment *asker,
                           size_t number) {
  struct thread *t = __lbox_self;
  unsigned label = label_numbered(number);
  if (!label)
    return -EINVAL;
  if (t->label || !(is_root(asker) || asker == __lbox_holder))
    return -EPERM;
  if (holds_mapping(t))
    return -EBUSY;
  __lbox_lock();
  long error = KERNEL(prctl, LBOX_PR_SET_THREAD_LABEL, label);
  t->label = error ? 0 : label;
  make_visit_private(&__lbox_root);
  FOR_EACH_COMPARTMENT (c)
    make_visit_private(c);
  __lbox_unlock();
  return error;
}

long __lbox_allocate_private(struct lbox_compartment *c, size_t size) {
  if (!__lbox_self->label || !size)
    return size ? -EPERM : -EINVAL;
  __lbox_lock();
  struct range r = {0};
  if (size <= range_size(c->heap.range) &&
      c->heap_size + page_up(size) <= c->heap_limit)
    r = __lbox_map_private(c, PAGE_PRIVATE, size);
  __lbox_unlock();
  return r.start ? (long)r.start : -ENOMEM;
}

static bool is_private(const struct lbox_compartment *c, uintptr_t address) {
  return (*page_at(c, address) & PAGE_USE) == PAGE_PRIVATE;
}

long __lbox_free_private(struct lbox_compartment *c, uintptr_t start) {
  __lbox_lock();
  struct range r = {start, start};
  if (range_holds(c->heap.range, start) && start == page_down(start) &&
      !is_private(c, start - 1))
    while (is_private(c, r.end))
      r.end += LBOX_PAGE_SIZE;
  long error = range_size(r) ? take(c, r) : -EINVAL;
  if (!error)
    __lbox_free_guarded(c, r);
  __lbox_unlock();
  return error;
}
