/* SPDX-License-Identifier: MIT */
/*
 * A thread parks while it is in the kernel. Its records then stand still, so a
 * reset can read them, and no kick need cut its system call short.
 */
#ifndef LBOX_RT_PARK_H
#define LBOX_RT_PARK_H

#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/thread.h"

/* musl calls these too, around a call that can be cancelled. */
void __lbox_park(void);
void __lbox_unpark(void);

static inline long parked_call(long number, const long a[6]) {
  __lbox_park();
  long result = kernel_call(number, a);
  __lbox_unpark();
  return result;
}

/* If t is parked, keeps it so until end_inspection. The lock is held. */
static inline bool begin_inspection(struct thread *t) {
  t->is_inspected = true;
  return t->is_parked;
}

/* If t is not parked, it will wait for a kick before it does. The lock is held.
 */
static inline bool may_kick(struct thread *t) {
  t->may_be_kicked = true;
  return !t->is_parked;
}

static inline void end_inspection(struct thread *t) { t->is_inspected = false; }

#endif
