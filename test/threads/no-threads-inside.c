// A compartment cannot create a thread, a process or a handler. Each attempt
// fails as a call may, and the compartment goes on.
// RUN: %boxed -O2 %s -o %t && %run %t 2>&1 | FileCheck %s
// RUN: %boxed -O2 %threaded %s -o %t && %run %t 2>&1 | FileCheck %s
// CHECK-DAG: lbox: compartment 'a' was refused the system call clone
// CHECK-DAG: lbox: compartment 'a' was refused the system call rt_sigaction
// CHECK: goes on
#include "team.h"

static void *work(void *unused) { abort(); }

LBOX_ENTRY("a") void tries(void) {
  pthread_t thread;
  EXPECT(pthread_create(&thread, NULL, work, NULL), EAGAIN);
  EXPECT(pthread_create(&thread, NULL, work, NULL), EAGAIN);
  EXPECT_ERROR(fork(), EPERM);
  EXPECT_ERROR(signal(SIGUSR1, _exit), EPERM);
  free(opaque(malloc(1)));
  fputs("goes on\n", stderr);
}

int main(void) { tries(); }
