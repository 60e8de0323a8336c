/* SPDX-License-Identifier: MIT */
/*
 * A thread of the compartment's is a thread of the root's that enters it once,
 * with the TLS that the compartment's libc has made.
 */
#define _GNU_SOURCE
#include "rt-lbox/main/main.h"
#include "rt-lbox/root/arguments.h"
#include "rt-lbox/root/forward.h"
#include "rt-lbox/root/heap.h"
#include "rt-lbox/root/lock.h"
#include "rt-lbox/root/recover.h"
#include "rt-lbox/root/signals.h"
#include "rt-lbox/root/visit.h"
#include <linux/futex.h>
#include <pthread.h>
#include <semaphore.h>

/* Beyond what the thread asks for, which a callback into the root may need. */
#define ROOT_STACK_SIZE (128UL << 10)

struct launch {
  const long *arguments;
  uint64_t mask;
  /* The new thread's id, or minus an error. */
  long result;
  sem_t has_begun;
};

static long begin(struct lbox_compartment *c, const long a[6]) {
  int id = __lbox_self->id;
  struct visit *v = visit(c);
  if (!__lbox_map_stack(c))
    return -EAGAIN;
  long error = __lbox_deliver(c, a[3], &id, sizeof id);
  v->tps[0] = error ? 0 : a[1];
  __lbox_idle_slot(c, 0);
  return error ? error : id;
}

static void *run(void *argument) {
  struct launch *launch = argument;
  struct lbox_compartment *c = __lbox_holder;
  uintptr_t request = launch->arguments[0];
  uint64_t mask = launch->mask;
  long result = launch->result = begin(c, launch->arguments);
  sem_post(&launch->has_begun);
  if (failed(result))
    return NULL;
  set_signal_mask(mask);
  __lbox_run_main(c, LBOX_RUN_THREAD, request);
  __lbox_blame(c, LBOX_FAULT_EXIT, 0,
               "it came back from a thread without ending it");
  __lbox_die_of(c);
}

/* No handler of the compartment's may cut the root's libc short. */
long __lbox_spawn(struct lbox_compartment *c, const long a[6]) {
  size_t stack_size = a[2];
  if (stack_size > range_size(c->stacks.range))
    return -EAGAIN;
  struct launch launch = {.arguments = a,
                          .mask = set_signal_mask(PROGRAM_SIGNALS)};
  sem_init(&launch.has_begun, false, 0);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_size + ROOT_STACK_SIZE);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_t thread;
  int saved = errno, error = pthread_create(&thread, &attributes, run, &launch);
  while (!error && sem_wait(&launch.has_begun))
    continue;
  errno = saved;
  set_signal_mask(launch.mask);
  return error ? -error : launch.result;
}

/*
 * Their destructors may call c, which is still whole. Those that have a call
 * open are left to the thread's end.
 */
long __lbox_leave_others(struct lbox_compartment *c, const long a[6]) {
  (void)a;
  struct thread *t = __lbox_self;
  if (t->depth || !t->bases[0] || __lbox_callback->outer)
    return 0;
  uint64_t mask = set_signal_mask(PROGRAM_SIGNALS);
  struct lbox_callback note = {__lbox_callback, c->label, false};
  __lbox_callback = &note;
  FOR_EACH_COMPARTMENT (other)
    if (other != c && has_stack(t, other, 0) &&
        slot_of(other, t, 0)->state == LBOX_SLOT_IDLE)
      __lbox_end_visit(other);
  __lbox_callback = note.outer;
  set_signal_mask(mask);
  return 0;
}

/* Does what the kernel would for CLONE_CHILD_CLEARTID. */
long __lbox_end_own_thread(struct lbox_compartment *c, const long a[6]) {
  struct thread *t = __lbox_self;
  set_signal_mask(PROGRAM_SIGNALS);
  __lbox_check_may_leave(c, 0);
  t->bases[0] = NULL;
  t->spared = c;
  __lbox_leave_all_but(c);
  /* Its libc has run the destructors, and will free the TLS. */
  visit(c)->tps[0] = 0;
  __lbox_lock();
  if (a[1])
    __lbox_munmap(c, (long[6]){a[1], a[2]});
  __lbox_unlock();
  __atomic_thread_fence(__ATOMIC_RELEASE);
  if (!__lbox_deliver(c, a[0], &(int){0}, sizeof(int)))
    forward(c, SYS_futex, (long[6]){a[0], FUTEX_WAKE, 1});
  pthread_exit(NULL);
}
