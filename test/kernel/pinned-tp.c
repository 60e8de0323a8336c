// Once tp is pinned, a system call with another ends the whole process.
// RUN: %compile
// RUN: %run %t
#include "harness.h"

#include <pthread.h>

static long own_tp(void) { return (long)__builtin_thread_pointer(); }

static void call_with_other_tp(void) {
  EXPECT(with_tp(own_tp() + 8, SYS_getppid, 0), getppid());
}

static void exit_with_other_tp(void) { with_tp(0, SYS_exit_group, 0); }

static void ignore(int signal, siginfo_t *info, void *context) {}

static void try_to_catch(void) {
  handle(SIGSYS, ignore, 0);
  call_with_other_tp();
}

static void *use_tp(void *tp) {
  with_tp(tp ? (long)tp : own_tp(), SYS_getppid, 0);
  return NULL;
}

static void in_thread(void *tp) {
  pthread_t thread;
  EXPECT(pthread_create(&thread, NULL, use_tp, tp), 0);
  EXPECT(pthread_join(thread, NULL), 0);
}

static void thread_with_own_tp(void) { in_thread(NULL); }

static void thread_with_creators_tp(void) {
  in_thread(__builtin_thread_pointer());
}

static void execute_self(void) {
  execl("/proc/self/exe", "self", "after-exec", NULL);
  _exit(2);
}

int main(int argc, char **argv) {
  call_with_other_tp();
  if (argc > 1)
    return 0;
  EXPECT(in_child(thread_with_creators_tp), 0);

  EXPECT(call(prctl, LBOX_PR_PIN_TP), 0);
  EXPECT(with_tp(own_tp(), SYS_getppid, 0), getppid());
  EXPECT(in_child(call_with_other_tp), -SIGSYS);
  EXPECT(in_child(exit_with_other_tp), -SIGSYS); // The call is not made.
  EXPECT(in_child(try_to_catch), -SIGSYS);
  EXPECT(in_child(thread_with_own_tp), 0);
  EXPECT(in_child(thread_with_creators_tp), -SIGSYS);
  EXPECT(in_child(execute_self), 0);
}
