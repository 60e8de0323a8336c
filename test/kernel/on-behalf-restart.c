// The label ends before a signal is delivered, and is back when the call
// restarts. While a process is interrupted, its buffer goes to a new label.
// RUN: %compile
// RUN: %run %t
#include "harness.h"

#include <linux/futex.h>
#include <sched.h>
#include <time.h>

enum { STACK = 16 * PAGE };

static int *buffer, ends[2];
static volatile long result;
static volatile bool handled;

static pid_t start(int (*function)(void *)) {
  buffer = map(PAGE, A);
  pid_t child = clone(function, (char *)map(STACK, TOP) + STACK,
                      CLONE_VM | SIGCHLD, NULL);
  wait_until_asleep(child);
  return child;
}

// Its frame is on a stack that A cannot reach.
static void on_signal(int signal, siginfo_t *info, void *context) {
  char of_root = 0;
  EXPECT(call(write, ends[1], &of_root, 1), 1);
  handled = true;
}

static int read_pipe(void *unused) {
  result = call_for(A, read, ends[0], buffer, 1);
  return 0;
}

static long after_handler(int label, int flags) {
  EXPECT(pipe(ends), 0);
  handled = false;
  handle(SIGUSR1, on_signal, flags);
  pid_t child = start(read_pipe);
  EXPECT(relabel(buffer, PAGE, label), 0);
  EXPECT(kill(child, SIGUSR1), 0);
  EXPECT(wait_for(child), 0);
  EXPECT(handled, true);
  return result;
}

// A wait with a time limit resumes through restart_syscall.
static int wait_on_futex(void *unused) {
  struct timespec *limit = map(PAGE, A);
  limit->tv_sec = 1000;
  result = call_for(A, futex, buffer, FUTEX_WAIT_PRIVATE, 0, limit);
  return 0;
}

static long after_stop(int label) {
  pid_t child = start(wait_on_futex);
  EXPECT(kill(child, SIGSTOP), 0);
  EXPECT(waitpid(child, NULL, WUNTRACED), child);
  *buffer = 1;
  EXPECT(relabel(buffer, PAGE, label), 0);
  EXPECT(kill(child, SIGCONT), 0);
  EXPECT(wait_for(child), 0);
  return result;
}

int main(void) {
  EXPECT(after_handler(A, 0), -EINTR);
  EXPECT(after_handler(A, SA_RESTART), 1);
  EXPECT(after_handler(B, SA_RESTART), -EFAULT);
  EXPECT(after_stop(A), -EAGAIN);
  EXPECT(after_stop(B), -EFAULT);
}
