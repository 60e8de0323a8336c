// A thread's label only goes down, is inherited by clone and reset by execve.
// RUN: %compile
// RUN: %run %t
// RUN: %run --cpus=2 %t
#include "harness.h"

#include <pthread.h>
#include <sched.h>

#define get_label() call(prctl, LBOX_PR_GET_THREAD_LABEL)
#define set_label(label) call(prctl, LBOX_PR_SET_THREAD_LABEL, label)

enum { STACK = 64 * PAGE };

static char *of_top, *of_a, *of_b, *untouched, *stacks;
static volatile bool lowered, checked;

// A lowered thread cannot reach the top label, where its stack and data start.
static void publish_data(void) {
  FILE *maps = fopen("/proc/self/maps", "r");
  unsigned long from, to;
  char rights[5];
  while (fscanf(maps, "%lx-%lx %4s%*[^\n]", &from, &to, rights) == 3)
    if (rights[2] != 'x')
      EXPECT(relabel(from, to - from, PUBLIC), 0);
}

static long load(const char *address) {
  return attempt(code(TOP, stub_load), address, 0).code;
}

static void expect_label_a(void) {
  EXPECT(get_label(), A);
  EXPECT(load(of_a), 0);
  EXPECT(load(of_b), LBOX_SEGV_LABEL);
  EXPECT(load(of_top), LBOX_SEGV_LABEL);
}

static void run_thread(void *(*function)(void *), char *stack,
                       pthread_t *thread) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, stack, STACK);
  EXPECT(pthread_create(thread, &attributes, function, NULL), 0);
}

static void *inherit(void *unused) {
  expect_label_a();
  return unused;
}

static void execute_self(void) {
  execl("/proc/self/exe", "self", "after-exec", NULL);
  _exit(2);
}

static void *lower(void *unused) {
  EXPECT(set_label(LBOX_LABEL_MASK + 1), -EINVAL);
  EXPECT(set_label(A), 0);
  EXPECT(set_label(A), 0);
  EXPECT(set_label(TOP), -EPERM);
  EXPECT(set_label(B), -EPERM);

  for (lowered = true; !checked; sched_yield())
    expect_label_a();
  expect_label_a();

  // A fault names the meet of P and the thread's label.
  EXPECT(attempt(code(B, stub_load), of_b, 0).actor, AB);
  EXPECT(attempt(code(TOP, stub_load), untouched, 0).actor, A);
  // Fetches are not checked, even those that need a page brought in.
  EXPECT(call(madvise, page_of(code(B, stub_load)), PAGE, MADV_DONTNEED), 0);
  EXPECT(attempt(code(B, stub_load), &stacks, 0).signal, 0);

  // The kernel's accesses are limited too.
  EXPECT(call(getcwd, of_b, PAGE), -EFAULT);
  EXPECT(call(getcwd, of_a, PAGE) > 0, true);
  EXPECT(call_for(B, getcwd, of_b, PAGE), -EFAULT);
  EXPECT(relabel(of_b, PAGE, AB), -EPERM);
  EXPECT(relabel(of_a, PAGE, TOP), -EPERM);
  EXPECT(relabel(of_a, PAGE, A), 0);

  pthread_t thread;
  run_thread(inherit, stacks + STACK, &thread);
  EXPECT(pthread_join(thread, NULL), 0);
  EXPECT(in_child(expect_label_a), 0);
  EXPECT(in_child(execute_self), 0);

  EXPECT(set_label(AB), 0);
  EXPECT(load(of_a), LBOX_SEGV_LABEL);
  return unused;
}

int main(int argc, char **argv) {
  EXPECT(get_label(), TOP);
  if (argc > 1)
    return strcmp(argv[1], "after-exec") != 0;

  code(TOP, stub_load);
  code(B, stub_load);
  publish_data();
  of_top = map(PAGE, TOP);
  of_a = map(PAGE, A);
  of_b = map(PAGE, B);
  untouched = map(PAGE, B);
  stacks = map(2L * STACK, PUBLIC);
  *of_top = *of_a = *of_b = 1;

  pthread_t thread;
  run_thread(lower, stacks, &thread);
  while (!lowered)
    sched_yield();
  for (int i = 0; i < 20; i++, sched_yield())
    EXPECT(load(of_top), 0);
  checked = true;
  EXPECT(pthread_join(thread, NULL), 0);
  EXPECT(get_label(), TOP);
}
