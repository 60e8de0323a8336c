// The linker keeps the atomic instructions of the gates only if the root can
// create a thread or handle a signal.
// RUN: for flags in '' -flto -DINSIDE; do \
// RUN:   %passes %boxed -O2 $flags %s && \
// RUN:   llvm-nm %t.exe | grep -x '0*0 . __lbox_threads' && \
// RUN:   llvm-objdump -d --disassemble-symbols=__lbox_gate.root.a.add %t.exe \
// RUN:   | FileCheck %s --implicit-check-not='{{amo|lr\.d|fence}}' || exit; done
// RUN: for flags in -DTHREAD '-DTHREAD -flto' -DC11 -DSIGNAL -DTIMER; do \
// RUN:   %passes %boxed -O2 $flags %s && \
// RUN:   llvm-nm %t.exe | grep -x '0*1 . __lbox_threads' && \
// RUN:   llvm-objdump -d --disassemble-symbols=__lbox_gate.root.a.add %t.exe \
// RUN:   | FileCheck %s --check-prefixes=CHECK,ATOMIC || exit; done
// CHECK:  lp_land
// ATOMIC: {{amoswap|lr\.d}}
#include "team.h"
#include <threads.h>
#include <time.h>

LBOX_COMPARTMENT("a") static _Thread_local int calls;

LBOX_ENTRY("a") int add(int a, int b) {
#ifdef INSIDE
  if (!a)
    start(NULL, 0);
#endif
  return a + b + calls++;
}

static int done;
static inline void call(void) {
  EXPECT(add(2, 3), 5);
  arrive(&done);
}

#if defined(THREAD)
static void *work(void *unused) { return call(), NULL; }
int main(void) { join(start(work, 0)); }
#elif defined(C11)
static int work(void *unused) { return call(), 0; }
int main(void) {
  thrd_t thread;
  EXPECT(thrd_create(&thread, work, NULL), thrd_success);
  thrd_join(thread, NULL);
}
#elif defined(SIGNAL)
static void work(int signal) { call(); }
int main(void) {
  signal(SIGUSR1, work);
  raise(SIGUSR1);
  EXPECT(done, 1);
}
#elif defined(TIMER)
// libc creates this thread itself.
static void work(union sigval unused) { call(); }
int main(void) {
  struct sigevent event = {.sigev_notify = SIGEV_THREAD,
                           .sigev_notify_function = work};
  timer_t timer;
  EXPECT(timer_create(CLOCK_MONOTONIC, &event, &timer), 0);
  timer_settime(timer, 0, &(struct itimerspec){.it_value = {0, 1000}}, NULL);
  await(&done, 1);
}
#else
int main(void) { call(); }
#endif
