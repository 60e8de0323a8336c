/* SPDX-License-Identifier: MIT */
/* The half of the glue that runs in the compartment, and is not trusted. */
#ifndef LBOX_SQLITE_INSIDE_H
#define LBOX_SQLITE_INSIDE_H

#include "boundary.h"

/* 0 from start-up or a reset until a connection is opened. */
LBOX_COMPARTMENT("sqlite") extern _Atomic uint64_t lbox_sqlite_epoch;

/* No reset can come between this check and the use, as the call is open. */
static inline bool is_stale(ref r) {
  return r.epoch != __c11_atomic_load(&lbox_sqlite_epoch, __ATOMIC_RELAXED) &&
         r.address;
}

static inline void *object_of(ref r) { return (void *)r.address; }

/* Pointers that the application binds or returns are tickets of this type. */
#define POINTER_TYPE "lbox-ticket"

LBOX_COMPARTMENT("sqlite") void INSIDE(destroy)(void *record);
LBOX_COMPARTMENT("sqlite") struct shape INSIDE(shape_of)(sqlite3_stmt *s);

#endif
