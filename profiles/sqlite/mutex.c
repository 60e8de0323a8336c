/* SPDX-License-Identifier: MIT */
/* Mutexes, which live in the root. Each counts the threads that want it. */
#include "root.h"
#include <pthread.h>
#include <stdlib.h>

void GLUE(wait_for_turn)(sqlite3_mutex *m) {
  /* A thread that has been counted must take its turn. */
  int state;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &state);
  while (sem_wait(&m->turn))
    continue;
  pthread_setcancelstate(state, NULL);
}

sqlite3_mutex *sqlite3_mutex_alloc(int kind) {
  static sqlite3_mutex for_application[3];
  if (kind == SQLITE_MUTEX_FAST || kind == SQLITE_MUTEX_RECURSIVE)
    return calloc(1, sizeof(sqlite3_mutex));
  if (kind >= SQLITE_MUTEX_STATIC_APP1 && kind <= SQLITE_MUTEX_STATIC_APP3)
    return &for_application[kind - SQLITE_MUTEX_STATIC_APP1];
  return NULL;
}

void sqlite3_mutex_free(sqlite3_mutex *m) { free(m); }

void sqlite3_mutex_enter(sqlite3_mutex *m) {
  if (m)
    lock(m);
}

int sqlite3_mutex_try(sqlite3_mutex *m) {
  if (!m)
    return SQLITE_OK;
  if (!is_mine(m) &&
      !atomic_compare_exchange_strong(&m->contenders, &(int){0}, 1))
    return SQLITE_BUSY;
  m->owner = this_thread();
  m->depth++;
  return SQLITE_OK;
}

void sqlite3_mutex_leave(sqlite3_mutex *m) {
  if (m)
    unlock(m);
}

sqlite3_mutex *sqlite3_db_mutex(sqlite3 *db) {
  return db->is_unshared ? NULL : &db->mutex;
}
