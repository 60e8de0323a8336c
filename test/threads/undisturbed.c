// Resets and deadlines are not seen by code that they do not concern: no sleep
// is cut short, and no thread that waits for signals receives one.
// RUN: %parallel %passes %boxed -O2 %s
// RUN: %passes %boxed -O2 -Wl,--undefined=pthread_cancel %s
#include "recovery.h"
#include "team.h"
#include <poll.h>

enum { NAP = 50000, MILLISECOND = 1000000 };

LBOX_ENTRY("a") LBOX_ON_FAULT(-1) int fails(void) { return crash(), 0; }
LBOX_ENTRY("b") int nap_in_b(void) { return usleep(NAP); }
LBOX_CALLBACK("b") int callback(void) { return usleep(NAP); }
LBOX_ENTRY("b") int nap_in_callback(void) { return callback(); }

static int done;

static void *naps(void *unused) {
  EXPECT(usleep(NAP), 0);
  EXPECT(poll(NULL, 0, NAP / 1000), 0);
  EXPECT(nap_in_b(), 0);
  EXPECT(nap_in_callback(), 0);
  arrive(&done);
  return NULL;
}

static sigset_t all;
static void *waits_for_signal(void *unused) {
  return (void *)(long)sigwaitinfo(&all, NULL);
}

static void resets(void) {
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, NULL);
  pthread_t napper = start(naps, 0), waiter = start(waits_for_signal, 0);
  while (!has_reached(&done, 1)) {
    EXPECT(fails(), -1);
    RECOVER("a", LBOX_FAULT_MEMORY);
    usleep(2000);
  }
  join(napper);
  pthread_kill(waiter, SIGUSR1);
  EXPECT(join(waiter), SIGUSR1);
}

static void deadline_with_no_call(void) {
  EXPECT(lbox_set_deadline(lbox_find("a"), MILLISECOND), 0);
  naps(NULL);
  EXPECT(fault_of("a"), 0);
}

int main(void) {
  resets();
  deadline_with_no_call();
}
