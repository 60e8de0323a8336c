/* SPDX-License-Identifier: MIT */
/* Marks a compartment as faulted, and ends the calls that are open in it. */
#ifndef LBOX_RT_RECOVER_H
#define LBOX_RT_RECOVER_H

#include "rt-lbox/root/report.h"
#include "rt-lbox/root/thread.h"
#include <ucontext.h>

/*
 * Stops c's code from running, on every thread. Only its first fault since a
 * reset is recorded. Each thread finds out when it next runs that code.
 */
void __lbox_record_fault(struct lbox_compartment *c, const struct fault *fault);
void __lbox_blame(struct lbox_compartment *c, enum lbox_fault_kind kind,
                  uintptr_t address, const char *format, ...) LBOX_PRINTF(4);

/* Does the root, on this strand, wait for c, directly or through others? */
bool __lbox_is_awaited(const struct lbox_compartment *c);

/*
 * Makes the context go on in the outermost call on this strand that waits for a
 * faulted compartment. If that has no value for a fault, ends the process with
 * the culprit's report.
 */
void __lbox_recover(ucontext_t *context, struct lbox_compartment *culprit);

/* A compartment that was waiting, and its slot. */
struct waiter {
  uint64_t label : 16;
  uint64_t token : 48;
  uintptr_t sp;
};

enum { MAX_WAITERS = 6 };

/* Where a thread is among its calls. All zero is outside any. */
struct position {
  const struct lbox_callback *callback;
  uint32_t undo_height;
  uint16_t depth;
  uint16_t waiter_count;
  struct waiter waiters[MAX_WAITERS];
};

void __lbox_note_position(struct position *position);
/* Drops the calls opened since then. If it is abrupt, their compartments fault.
 */
void __lbox_unwind(const struct position *position, bool is_abrupt);

#endif
