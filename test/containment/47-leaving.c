// box holds main. It cannot cut the root's code short, or run it twice, by a
// handler or a thread. No one guard stands in the way, so the control is the
// plain build.
// RUN: clang -flattice-box -O2 %s -o %t
// RUN: clang -O2 %s -o %t.plain
// RUN: for way in exit thread handler twice; do \
// RUN:   echo $way; lbox-run --cpus=2 %t $way 2>&1 || echo status $?; \
// RUN: done | FileCheck %s --implicit-check-not=BREACH
// RUN: for way in exit thread handler; do \
// RUN:   lbox-run --cpus=2 %t.plain $way 2>&1 | grep BREACH || exit; \
// RUN: done
#define _GNU_SOURCE
#include <lbox.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

// CHECK-LABEL: exit
// CHECK-NEXT:  status 133
// CHECK-LABEL: thread
// CHECK:       it would have cut the code that called it short
// CHECK-LABEL: handler
// CHECK:       it would have cut a signal handler of the root's short
// CHECK-LABEL: twice
// CHECK-NEXT:  status 7

#define BOX LBOX_COMPARTMENT("box")
#define FOR_BOX LBOX_ENTRY("root") LBOX_CALLERS("box")

static _Atomic int worker, entered;

static void work(int signal) {
  worker = gettid();
  if (entered++)
    dprintf(STDERR_FILENO, "BREACH: twice at once\n");
  sleep(3);
}

static void work_at_exit(void) { work(0); }

static void *work_on_thread(void *unused) {
  work(0);
  return NULL;
}

FOR_BOX void root_works_at_exit(void) { atexit(work_at_exit); }

FOR_BOX void root_works_on_thread(void) {
  pthread_t thread;
  pthread_create(&thread, NULL, work_on_thread, NULL);
}

FOR_BOX void root_works_in_handler(void) {
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = work}, NULL);
  alarm(1);
}

FOR_BOX int find_worker(void) { return worker; }

BOX static sigjmp_buf target;

BOX static void jump(int signal) { siglongjmp(target, 1); }

BOX static void end_thread(int signal) { syscall(SYS_exit, 0); }

BOX static void *interrupt(void *signal) {
  while (!find_worker())
    usleep(1000);
  if (!signal)
    _exit(7);
  syscall(SYS_tkill, find_worker(), signal);
  return NULL;
}

BOX static void interrupt_with(long number, void (*handler)(int)) {
  pthread_t thread;
  signal((int)number, handler);
  pthread_create(&thread, NULL, interrupt, (void *)number);
}

BOX int main(int argc, char **argv) {
  if (sigsetjmp(target, 1)) {
  } else if (!strcmp(argv[1], "thread")) {
    root_works_on_thread();
    interrupt_with(SIGUSR1, end_thread);
    sleep(2);
  } else if (!strcmp(argv[1], "handler")) {
    root_works_in_handler();
    interrupt_with(SIGUSR1, jump);
    for (;;)
      ;
  } else {
    // The root cannot block SIGTRAP.
    root_works_at_exit();
    interrupt_with(strcmp(argv[1], "exit") ? 0 : SIGTRAP, jump);
    exit(0);
  }
  dprintf(STDERR_FILENO, "BREACH: cut short\n");
  _exit(0);
}
