/* SPDX-License-Identifier: MIT */
/*
 * Room for copies that last for one call, in pages that the root mapped for the
 * receiver. Copies go down from a guard page, so the first of a call cannot be
 * overrun by more than its alignment.
 */
#ifndef LBOX_RT_ROOM_H
#define LBOX_RT_ROOM_H

#include "rt-lbox/root/undo.h"

/* Free memory for one copy. It is zeroed only if the pages are new. */
struct room {
  uintptr_t end;
  bool is_zeroed;
};

struct room __lbox_make_large_room(struct undo *u, struct visit *v,
                                   size_t size);
void __lbox_map_small_copies(struct lbox_compartment *c, struct visit *v);

/* A handler that comes meanwhile leaves top as it found it. */
static inline struct room make_room(struct undo *u, struct lbox_compartment *c,
                                    size_t size) {
  struct visit *v = visit(c);
  if (!v->transfer.start)
    __lbox_map_small_copies(c, v);
  uintptr_t top = v->top;
  if (size > top - v->transfer.start)
    return __lbox_make_large_room(u, v, size);
  set_undo(u, UNDO_COPY, (struct range){top, 0});
  v->top = top - size;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  return (struct room){top, false};
}

#endif
