// The compartment that holds main has threads. The plain build is the control.
// RUN: %build-peer
// RUN: %passes %control -O2 -DROUNDS=20
// RUN: %parallel %passes %app -O2 -DROUNDS=20
// RUN: %passes %app -O0 -DROUNDS=1100
// RUN: %passes %app -O2 -DROUNDS=20 -flto -Wl,--gc-sections
// LINT-FLAGS: -DROUNDS=1
#include "peer.h"
#include "team.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static long turn, total;
static _Thread_local long own = 7;

static int farewells;

// The peer's destructor calls this, and finds the thread's variables whole.
LBOX_CALLBACK("peer") static void bid_farewell(void) {
  usleep(20000);
  CHECK(own > 7);
  arrive(&farewells);
}

static void *take_turns(void *argument) {
  peer_calls_at_end(bid_farewell);
  own += (long)argument;
  for (long round = 0; round != 100; round++) {
    pthread_mutex_lock(&lock);
    while (turn % 4 != (long)argument)
      pthread_cond_wait(&changed, &lock);
    turn++;
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&lock);
    free(opaque(malloc(round * 100)));
    EXPECT(peer_counts() + peer_adds(&(long){1}), 4 * round + 3);
  }
  EXPECT(own++, 7 + (long)argument);
  return NULL;
}

static void *use_stack(void *size) {
  char *memory = __builtin_alloca((size_t)size), *start;
  memset(opaque(memory), 1, (size_t)size);
  pthread_attr_t attributes;
  size_t extent;
  pthread_getattr_np(pthread_self(), &attributes);
  pthread_attr_getstack(&attributes, (void **)&start, &extent);
  CHECK(memory >= start && memory < start + extent);
  return size;
}

static int finished;
static void count(void *unused) { arrive(&finished); }

static void *end_early(void *result) {
  pthread_cleanup_push(count, NULL);
  pthread_exit(result);
  pthread_cleanup_pop(false);
}

static void *block(void *is_asynchronous) {
  pthread_cleanup_push(count, NULL);
  pthread_setcanceltype(!!is_asynchronous, NULL);
  while (is_asynchronous)
    opaque(NULL);
  sleep(1000);
  pthread_cleanup_pop(false);
  return NULL;
}

static void cancel(void) {
  for (long i = 0; i != 20; i++) {
    pthread_t thread = start(block, i % 2);
    usleep(i * 100);
    finished = 0;
    EXPECT(pthread_cancel(thread), 0);
    CHECK(join(thread) == (long)PTHREAD_CANCELED && finished == 1);
  }
}

static void *read_on(void *fd) {
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
  arrive(&finished);
  return (void *)read((int)(long)fd, &(char){0}, 1);
}

static void hold_cancellation_off(void) {
  int fds[2];
  EXPECT(pipe(fds), 0);
  pthread_t thread = start(read_on, fds[0]);
  await(&finished, 1);
  usleep(20000);
  EXPECT(pthread_cancel(thread), 0);
  usleep(20000);
  EXPECT(write(fds[1], "x", 1), 1);
  EXPECT(join(thread), 1);
  finished = 0;
}

static void *outlive_main(void *first) {
  EXPECT(join((pthread_t)first), 5);
  total = 0;
  return NULL;
}

static void check_exit(void) { EXPECT(total, 0); }

int main(void) {
  use_stack((void *)PAGE);
  run_team(4, take_turns);
  EXPECT(peer_ended(), 4);
  EXPECT(farewells, 4);
  hold_cancellation_off();

  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 20 * MIB);
  EXPECT(pthread_create(&thread, &attributes, use_stack, (void *)(19 * MIB)),
         0);
  EXPECT(join(thread), 19 * MIB);

  // 1100 rounds are more threads than there can be at once, and more stack.
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  for (int i = 0; i != ROUNDS; i++) {
    EXPECT(join(start(end_early, i)), i);
    EXPECT(pthread_create(&thread, &attributes, end_early, NULL), 0);
  }
  await(&finished, 2 * ROUNDS);
  cancel();

  total = 1;
  atexit(check_exit);
  start(outlive_main, (long)pthread_self());
  pthread_exit((void *)5);
}
