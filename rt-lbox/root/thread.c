/* SPDX-License-Identifier: MIT */
/*
 * Begins and ends threads, and copies a process.
 *
 * Each thread has a block at a fixed place in one reservation:
 *
 *   guard | signal stacks, the first at the top | record | deadlines | undo log
 *
 * so a signal handler finds the true thread from its own stack pointer.
 */
#define _GNU_SOURCE
#include "rt-lbox/root/thread.h"
#include "pthread_impl.h"
#include "rt-lbox/root/deadline.h"
#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/lock.h"
#include "rt-lbox/root/memory.h"
#include "rt-lbox/root/park.h"
#include "rt-lbox/root/recover.h"
#include "rt-lbox/root/report.h"
#include "rt-lbox/root/signals.h"
#include "rt-lbox/root/undo.h"
#include "rt-lbox/root/visit.h"
#include <stdarg.h>

#define SIGNAL_STACK_SIZE (512UL << 10)
#define RECORD_OFFSET ((SIGNAL_STACKS + 1) * SIGNAL_STACK_SIZE)
#define DEADLINES_OFFSET (RECORD_OFFSET + (64UL << 10))
#define LOG_OFFSET (DEADLINES_OFFSET + (64UL << 10))
#define BLOCK_SIZE (LOG_OFFSET + MAX_UNDO * sizeof(struct undo))
#define MIN_STACK_SIZE (1UL << 20)
#define FIRST_STACK_SIZE (8UL << 20)
_Static_assert(sizeof(struct thread) + 256 * sizeof(struct visit) <=
                   DEADLINES_OFFSET - RECORD_OFFSET,
               "a thread's record holds a visit for each compartment");

_Thread_local struct thread *__lbox_self;
_Thread_local const struct lbox_callback *__lbox_callback;

static uintptr_t blocks;
static _Atomic bool in_use[MAX_THREADS];
/* The id of a thread that has ended but may not have left its block yet. */
static int lingering[MAX_THREADS];
/* No thread has ever had this number, or a higher one. */
static _Atomic unsigned limit;

static uintptr_t block_of(unsigned number) {
  return blocks + number * BLOCK_SIZE;
}

static struct thread *numbered(unsigned number) {
  return (struct thread *)(block_of(number) + RECORD_OFFSET);
}

struct thread *__lbox_thread_at(uintptr_t address) {
  return numbered((address - blocks) / BLOCK_SIZE);
}

struct thread *__lbox_next_thread(const struct thread *after) {
  unsigned number = after ? ((uintptr_t)after - blocks) / BLOCK_SIZE + 1 : 0;
  for (; number < limit; number++)
    if (in_use[number] && numbered(number) != __lbox_self)
      return numbered(number);
  return NULL;
}

/* With SS_AUTODISARM the kernel ignores sp, which a compartment chooses. */
bool __lbox_arm_signal_stack(uintptr_t sp) {
  struct range stacks = {block_of(__lbox_self->number) + SIGNAL_STACK_SIZE,
                         (uintptr_t)__lbox_self};
  uintptr_t end = stacks.end;
  if (range_holds(stacks, sp))
    end = stacks.start +
          (sp - stacks.start) / SIGNAL_STACK_SIZE * SIGNAL_STACK_SIZE;
  stack_t next = {.ss_sp = (void *)(end - SIGNAL_STACK_SIZE),
                  .ss_size = SIGNAL_STACK_SIZE,
                  .ss_flags = SS_AUTODISARM};
  return end != stacks.start && !KERNEL(sigaltstack, (long)&next);
}

/* No signal may reach the thread from here on. */
static void destroy(struct thread *t) {
  unsigned number = t->number;
  KERNEL(madvise, block_of(number), BLOCK_SIZE, MADV_DONTNEED);
  in_use[number] = false;
}

static bool is_free(unsigned number) {
  if (lingering[number] &&
      KERNEL(tgkill, KERNEL(getpid, 0), lingering[number], 0) == -ESRCH) {
    lingering[number] = 0;
    destroy(numbered(number));
  }
  return !in_use[number];
}

/* Returns null if there is no room for another thread. The lock is held. */
static struct thread *create(uintptr_t tp, size_t stack_size) {
  unsigned number = 0;
  while (number != MAX_THREADS && !is_free(number))
    number++;
  uintptr_t block = block_of(number);
  if (number == MAX_THREADS ||
      KERNEL(mprotect, block + SIGNAL_STACK_SIZE,
             BLOCK_SIZE - SIGNAL_STACK_SIZE, PROT_READ | PROT_WRITE))
    return NULL;

  struct thread *t = numbered(number);
  t->number = number;
  t->tp = tp;
  t->label = __lbox_self ? __lbox_self->label : 0;
  t->stack_size =
      page_up(stack_size < MIN_STACK_SIZE ? MIN_STACK_SIZE : stack_size);
  t->alternate_stack.ss_flags = SS_DISABLE;
  t->deadlines = (struct deadline *)(block + DEADLINES_OFFSET);
  t->undo_log = (struct undo *)(block + LOG_OFFSET);
  for (unsigned depth = 0; depth != STRANDS_PER_THREAD; depth++)
    slot_of(&__lbox_root, t, depth)->tp = tp;
  if (number >= limit)
    limit = number + 1;
  in_use[number] = true;
  return t;
}

static void begin(struct thread *t) {
  __lbox_self = t;
  enter_strand(t);
  if (!__lbox_arm_signal_stack(0))
    __lbox_stop("cannot set a signal stack");
  t->id = (int)KERNEL(gettid, 0);
}

void __lbox_begin_first_thread(void) {
  blocks = __lbox_reserve_records(MAX_THREADS * BLOCK_SIZE);
  struct thread *t =
      create((uintptr_t)__builtin_thread_pointer(), FIRST_STACK_SIZE);
  /* A context that a compartment has moved to another thread dies of this. */
  if (!t || KERNEL(prctl, LBOX_PR_PIN_TP))
    __lbox_stop("cannot set the first thread up");
  begin(t);
}

struct launch {
  int (*function)(void *);
  void *argument;
  struct thread *thread;
  uint64_t mask;
};

static int run_thread(void *argument) {
  const struct launch *launch = argument;
  begin(launch->thread);
  set_signal_mask(launch->mask);
  return launch->function(launch->argument);
}

/* musl's own. */
int __lbox_raw_clone(int (*)(void *), void *, int, void *, void *, void *,
                     void *);

static int clone_thread(struct launch launch, uintptr_t stack, int flags,
                        void *ids[2], void *tp) {
  __lbox_lock();
  launch.thread = create((uintptr_t)tp, ((pthread_t)tp - 1)->stack_size);
  __lbox_unlock();
  if (!launch.thread)
    return -EAGAIN;

  /* It has no signal stack until it has begun. */
  launch.mask = set_signal_mask(ALL_SIGNALS);
  struct launch *copy = (struct launch *)((stack - sizeof launch) & -16);
  *copy = launch;
  int id = __lbox_raw_clone(run_thread, copy, flags, copy, ids[0], tp, ids[1]);
  set_signal_mask(launch.mask);
  if (id < 0)
    destroy(launch.thread);
  return id;
}

int __clone(int (*function)(void *), void *stack, int flags, void *argument,
            ...) {
  va_list rest;
  va_start(rest, argument);
  void *parent_id = va_arg(rest, void *), *tp = va_arg(rest, void *),
       *child_id = va_arg(rest, void *);
  va_end(rest);
  if (!__lbox_count)
    return __lbox_raw_clone(function, stack, flags, argument, parent_id, tp,
                            child_id);

  /* Only pthread_create passes the lock of musl's list of threads. */
  if ((flags & CLONE_THREAD) && child_id == &__thread_list_lock &&
      __lbox_has_threads)
    return clone_thread(
        (struct launch){.function = function, .argument = argument},
        (uintptr_t)stack, flags, (void *[]){parent_id, child_id}, tp);
  if (!(flags & CLONE_VFORK))
    __lbox_stop(NO_CLONE);
  __lbox_self->is_lent = true;
  int id = __lbox_raw_clone(function, stack, flags, argument, parent_id, tp,
                            child_id);
  __lbox_self->is_lent = false;
  return id;
}

void __lbox_leave_all_but(const struct lbox_compartment *kept) {
  __lbox_unpark();
  set_signal_mask(PROGRAM_SIGNALS);
  /* It may have been called from a callback, or from a signal handler. */
  __lbox_unwind(&(struct position){0}, true);
  __lbox_arm_signal_stack((uintptr_t)__builtin_frame_address(0));
  FOR_EACH_COMPARTMENT (c)
    if (c != kept)
      __lbox_end_visit(c);
}

/* pthread_exit calls this after the program's own destructors. */
void __lbox_thread_ending(void) {
  if (__lbox_count)
    __lbox_leave_all_but(NULL);
}

/* It calls this once it is sure that the process goes on without the thread. */
void __lbox_thread_ended(void) {
  if (!__lbox_count)
    return;
  struct thread *t = __lbox_self;
  __lbox_delete_timer();
  set_signal_mask(ALL_SIGNALS);
  __lbox_lock();
  __lbox_forget_visits(t);
  /* A thread that ends in a handler is still running on its block. */
  bool is_on_block =
      __lbox_thread_at((uintptr_t)__builtin_frame_address(0)) == t;
  lingering[t->number] = is_on_block ? t->id : 0;
  t->id = 0;
  __lbox_unlock();
  __lbox_self = NULL;
  if (!is_on_block)
    destroy(t);
}

static void tell_compartments_of_fork(long phase) {
  FOR_EACH_COMPARTMENT (c)
    if (!c->is_faulted)
      c->row->service(LBOX_FORK, phase);
}

long __lbox_fork_process(const long a[6]) {
  /* With no other thread, no lock can be held by one. */
  bool has_others = __lbox_next_thread(NULL);
  if (has_others)
    tell_compartments_of_fork(-1);
  __lbox_lock();
  long child = kernel_call(SYS_clone, a);
  if (!child) {
    __lbox_self->id = (int)KERNEL(gettid, 0);
    __lbox_forget_timer();
    FOR_EACH_OTHER_THREAD (t) {
      lingering[t->number] = 0;
      __lbox_undo_to(t, 0);
      __lbox_forget_visits(t);
      destroy(t);
    }
  }
  __lbox_unlock();
  if (has_others)
    tell_compartments_of_fork(!child);
  return child;
}
