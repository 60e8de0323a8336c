/* SPDX-License-Identifier: MIT */
/*
 * Gives this copy of libc a thread descriptor for each of the root's threads
 * that enters. musl does this only in its own pthread_create, which never runs
 * here.
 */
#include "pthread_impl.h"

/* This one needs the first. */
#include "lock.h"
#include "rt-lbox/guest/guest.h"
#include "stdio_impl.h"

/* These are linked only if something uses them. */
weak extern FILE *volatile __stdin_used, *volatile __stdout_used,
                                             *volatile __stderr_used;
weak void __pthread_tsd_run_dtors(void);
weak void __malloc_atfork(int), __fork_handler(int);

#define KEYS_SIZE (PTHREAD_KEYS_MAX * sizeof(void *))

/* It is in static memory, and stays on the list when its thread ends. */
static pthread_t first;
static volatile int list_lock[1];

weak void __tl_lock(void) { LOCK(list_lock); }
weak void __tl_unlock(void) { UNLOCK(list_lock); }

static void turn_lock_on(FILE *volatile *stream) {
  if (stream && *stream)
    (*stream)->lock = 0;
}

void __lbox_adopt_first_thread(void) {
  static void *keys[PTHREAD_KEYS_MAX];
  first = __pthread_self();
  first->tsd = keys;
  if (!__lbox_has_threads)
    return;
  libc.threaded = 1;
  libc.need_locks = 1;
  /* At 0 the locks would turn themselves off. */
  libc.threads_minus_1 = 1;
  turn_lock_on(&__stdin_used);
  turn_lock_on(&__stdout_used);
  turn_lock_on(&__stderr_used);
}

/* A gate reloads tp from the slot, so tp is 0 here after any system call. */
uintptr_t __lbox_begin_thread(int id) {
  size_t size = KEYS_SIZE + libc.tls_size;
  unsigned long memory = __syscall(SYS_mmap, 0, size, PROT_READ | PROT_WRITE,
                                   MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory > -4096UL)
    return 0;
  pthread_t self = __copy_tls((unsigned char *)memory + KEYS_SIZE);
  self->self = self;
  self->tid = id;
  self->map_base = (unsigned char *)memory;
  self->map_size = size;
  self->tsd = (void **)memory;
  self->detach_state = DT_JOINABLE;
  self->locale = &libc.global_locale;
  self->robust_list.head = &self->robust_list.head;

  __set_thread_area(TP_ADJ(self));
  __tl_lock();
  self->prev = first;
  self->next = first->next;
  self->next->prev = first->next = self;
  __tl_unlock();
  return (uintptr_t)TP_ADJ(self);
}

int __lbox_thread_id(void) { return __pthread_self()->tid; }

void __lbox_end_thread(void) {
  pthread_t self = __pthread_self();
  if (__pthread_tsd_run_dtors)
    __pthread_tsd_run_dtors();
  if (self == first)
    return;
  __tl_lock();
  self->next->prev = self->prev;
  self->prev->next = self->next;
  __tl_unlock();
  __syscall(SYS_munmap, self->map_base, self->map_size);
}

/* Holds the locks that the child will need, as fork itself would. */
void __lbox_fork(int phase) {
  if (phase < 0) {
    if (__fork_handler)
      __fork_handler(phase);
    __ofl_lock();
    __tl_lock();
  }
  if (__malloc_atfork)
    __malloc_atfork(phase);
  if (phase >= 0) {
    __tl_unlock();
    __ofl_unlock();
    if (__fork_handler)
      __fork_handler(phase);
  }
}
