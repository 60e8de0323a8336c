/* SPDX-License-Identifier: MIT */
/* Releases what open calls hold, latest first. */
#include "rt-lbox/root/undo.h"
#include "rt-lbox/root/files.h"
#include "rt-lbox/root/handles.h"
#include "rt-lbox/root/lock.h"
#include "rt-lbox/root/pages.h"
#include "rt-lbox/root/report.h"

/* A larger mapping is given back. A smaller is kept for the next call. */
#define MAX_SPARE_SIZE (64UL << 20)

void __lbox_undo_overflow(void) {
  __lbox_stop("a thread's open calls hold over %d buffers and handles",
              MAX_UNDO);
}

static void keep_larger(struct lbox_compartment *c, struct visit *v,
                        struct range mapping) {
  if (range_size(mapping) > range_size(v->spare) &&
      range_size(mapping) <= MAX_SPARE_SIZE) {
    struct range smaller = v->spare;
    v->spare = mapping;
    mapping = smaller;
  }
  __lbox_free_guarded(c, mapping);
}

static void undo(struct thread *t, const struct undo *u) {
  if (u->kind == UNDO_COPY)
    t->visits[u->owner->index].top = u->what.start;
  else if (u->kind == UNDO_MAPPING)
    keep_larger(u->owner, &t->visits[u->owner->index], u->what);
  else if (u->kind == UNDO_HANDLE)
    lbox_drop_handle(u->owner, (void *)u->what.start);
  else if (u->kind == UNDO_FILE)
    __lbox_unpin_file((long)u->what.start);
}

void __lbox_undo_to(struct thread *t, size_t height) {
  struct thread *self = __lbox_self;
  begin_critical(self);
  for (size_t top = t->undo_height; top != height;) {
    struct undo *u = &t->undo_log[--top];
    undo(t, u);
    u->kind = UNDO_NOTHING;
    u->owner = NULL;
  }
  t->undo_height = height;
  end_critical(self);
}

/* Generated code calls this as a call ends. */
void __lbox_release(size_t count) {
  __lbox_undo_to(__lbox_self, __lbox_self->undo_height - count);
}
