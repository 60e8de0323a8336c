// pthread_cancel waits until the thread has no gate open.
// RUN: %passes %boxed -O0 %s
// RUN: %parallel %passes %boxed -O2 %s
#include "recovery.h"
#include "team.h"

LBOX_COMPARTMENT("a") static int inside, released, finished;
static int cleaned;

// Each of these is a cancellation point.
LBOX_CALLBACK("a") void callback(void) {
  usleep(100);
  pthread_testcancel();
}

LBOX_ENTRY("a") void linger(void) {
  arrive(&inside);
  while (!has_reached(&released, 1)) {
    callback();
    usleep(100);
  }
  callback();
  arrive(&finished);
}

static void clean_up(void *unused) { arrive(&cleaned); }

static void *work(void *type) {
  pthread_cleanup_push(clean_up, NULL);
  pthread_setcanceltype((long)type, NULL);
  linger();
  for (;;)
    pause();
  pthread_cleanup_pop(0);
}

static void cancel(int type, bool while_inside) {
  inside = finished = cleaned = 0;
  released = !while_inside;
  pthread_t thread = start(work, type);
  await(while_inside ? &inside : &finished, 1);
  usleep(5000);
  EXPECT(pthread_cancel(thread), 0);
  usleep(10000);
  arrive(&released);
  EXPECT(join(thread), PTHREAD_CANCELED);
  EXPECT(finished, 1);
  EXPECT(cleaned, 1);
  RECOVER("a", 0);
}

int main(void) {
  cancel(PTHREAD_CANCEL_DEFERRED, false);
  cancel(PTHREAD_CANCEL_DEFERRED, true);
  cancel(PTHREAD_CANCEL_ASYNCHRONOUS, false);
  cancel(PTHREAD_CANCEL_ASYNCHRONOUS, true);
}
