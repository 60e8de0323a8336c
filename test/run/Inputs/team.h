// Starts threads, and lets them wait for each other in any compartment.
#ifndef LBOX_TEST_THREADS_TEAM_H
#define LBOX_TEST_THREADS_TEAM_H

#include "check.h"
#include <pthread.h>
#include <signal.h>

static inline pthread_t start(void *(*work)(void *), long argument) {
  pthread_t thread;
  EXPECT(pthread_create(&thread, NULL, work, (void *)argument), 0);
  return thread;
}

static inline long join(pthread_t thread) {
  void *result;
  EXPECT(pthread_join(thread, &result), 0);
  return (long)result;
}

// Runs work(0) to work(count - 1) at once, and waits for them.
static inline void run_team(int count, void *(*work)(void *)) {
  pthread_t *threads = (pthread_t *)calloc(count, sizeof(pthread_t));
  for (int i = 0; i != count; i++)
    threads[i] = start(work, i);
  for (int i = 0; i != count; i++)
    join(threads[i]);
  free(threads);
}

static inline void arrive(int *counter) {
  __atomic_add_fetch(counter, 1, __ATOMIC_SEQ_CST);
}

static inline bool has_reached(const int *counter, int count) {
  return __atomic_load_n(counter, __ATOMIC_SEQ_CST) >= count;
}

static inline void await(const int *counter, int count) {
  while (!has_reached(counter, count))
    usleep(500);
}

static inline void handle(int signal, void (*handler)(int), int flags) {
  struct sigaction action;
  memset(&action, 0, sizeof action);
  action.sa_handler = handler;
  action.sa_flags = flags;
  EXPECT(sigaction(signal, &action, NULL), 0);
}

static inline bool is_blocked(int signal) {
  sigset_t mask;
  pthread_sigmask(SIG_BLOCK, NULL, &mask);
  return sigismember(&mask, signal);
}

#endif
