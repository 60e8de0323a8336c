// See peer.h.
#include "peer.h"
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static _Thread_local long count;
static int ended;
static pthread_key_t key;
static pthread_mutex_t lock;
static volatile bool is_half_done;

static _Thread_local void (*at_end)(void);

static void end(void *unused) {
  if (at_end)
    at_end();
  __atomic_add_fetch(&ended, 1, __ATOMIC_SEQ_CST);
}

__attribute__((constructor)) static void begin(void) {
  pthread_key_create(&key, end);
  pthread_mutexattr_t attributes;
  pthread_mutexattr_init(&attributes);
  pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
  pthread_mutex_init(&lock, &attributes);
}

long peer_counts(void) {
  pthread_setspecific(key, &key);
  return ++count;
}

long peer_adds(const long *step) { return count += *step; }
int peer_ended(void) { return ended; }
void peer_calls(void (*function)(void)) { function(); }
void peer_calls_at_end(void (*function)(void)) { at_end = function; }

static void sign_off(void) { fputs("peer\n", stderr); }

void peer_hangs(void) {
  atexit(sign_off);
  flockfile(stderr);
  for (;;)
    usleep(1000);
}

int peer_sleeps(unsigned seconds) { return (int)sleep(seconds); }

bool peer_works(void) {
  if (pthread_mutex_trylock(&lock))
    return true;
  bool was_whole = !is_half_done;
  is_half_done = true;
  for (volatile int i = 0; i != 200; i++)
    continue;
  is_half_done = false;
  pthread_mutex_unlock(&lock);
  return was_whole;
}
