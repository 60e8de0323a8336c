/* SPDX-License-Identifier: MIT */
/* Maps the pages that copies are made in. */
#include "rt-lbox/root/room.h"
#include "rt-lbox/root/lock.h"
#include "rt-lbox/root/pages.h"
#include "rt-lbox/root/private.h"
#include <string.h>

/* What does not fit in this much gets a mapping of its own. */
#define SMALL_COPIES_SIZE (256UL << 10)

/* The spares are in order, largest first. */
struct room __lbox_make_large_room(struct undo *u, struct visit *v,
                                   size_t size) {
  begin_critical(__lbox_self);
  unsigned fitting = 0;
  while (fitting != SPARES && range_size(v->spares[fitting]) >= size)
    fitting++;
  struct range mapping;
  if (fitting) {
    mapping = v->spares[fitting - 1];
    memmove(&v->spares[fitting - 1], &v->spares[fitting],
            (SPARES - fitting) * sizeof mapping);
    v->spares[SPARES - 1] = (struct range){0};
  } else {
    mapping = __lbox_map_private(u->owner, PAGE_TRANSFER, size);
  }
  set_undo(u, UNDO_MAPPING, mapping);
  end_critical(__lbox_self);
  return (struct room){mapping.end, !fitting};
}

void __lbox_map_small_copies(struct lbox_compartment *c, struct visit *v) {
  begin_critical(__lbox_self);
  if (!v->transfer.start) {
    v->transfer = __lbox_map_private(c, PAGE_TRANSFER, SMALL_COPIES_SIZE);
    v->top = v->transfer.end;
  }
  end_critical(__lbox_self);
}
