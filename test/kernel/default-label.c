// The default label goes to all new memory, and to the top's data but not its
// code. It is set once, is kept by fork, and is dropped by execve.
// RUN: %compile
// RUN: %run %t
#include "harness.h"

#define set_default(label) call(prctl, LBOX_PR_SET_DEFAULT_LABEL, label)

static long variable;

static void expect_default(void) {
  void *fresh = mmap(NULL, PAGE, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  EXPECT(label_of(fresh), A);
  EXPECT(label_of(&variable), A);
  EXPECT(label_of(&fresh), A);
  EXPECT(set_default(AB), -EPERM);
}

static void execute_self(void) {
  execl("/proc/self/exe", "self", "after-exec", NULL);
  _exit(2);
}

int main(int argc, char **argv) {
  EXPECT(label_of(&variable), TOP);
  if (argc > 1)
    return 0;

  char *of_b = map(PAGE, B);
  EXPECT(set_default(LBOX_LABEL_MASK + 1), -EINVAL);
  EXPECT(set_default(A), 0);
  expect_default();
  EXPECT(label_of(of_b), B);
  EXPECT(label_of((void *)main), TOP);
  EXPECT(in_child(expect_default), 0);
  EXPECT(in_child(execute_self), 0);
}
