// A program can ask whether labels are enforced. Where they are not, no part
// of the interface pretends to work, and ordinary programs still do.
// RUN: %compile
// RUN: %run %t | FileCheck %s --check-prefix=ON
// RUN: %run --cpu-option=lbox=off %t | FileCheck %s --check-prefix=OFF
// RUN: %run %stock-kernel %t | FileCheck %s --check-prefix=OFF
// ON: labels have 10 bits
// OFF: no labels
#include "harness.h"

static volatile uint32_t state = 1;

static void on_signal(int signal, siginfo_t *info, void *context) {
  state = *saved_state(context);
}

int main(void) {
  handle(SIGUSR1, on_signal, 0);
  raise(SIGUSR1);
  EXPECT(state, 0);

  EXPECT(call(prctl, LBOX_PR_QUERY, 1), -EINVAL);
  EXPECT(call(prctl, LBOX_PR_QUERY, 0, 1), -EINVAL);
  EXPECT(call(prctl, LBOX_PR_QUERY, 0, 0, 1), -EINVAL);
  EXPECT(call(prctl, LBOX_PR_QUERY, 0, 0, 0, 1), -EINVAL);

  long bits = call(prctl, LBOX_PR_QUERY);
  if (bits >= 0) {
    printf("labels have %ld bits\n", bits);
    return 0;
  }
  EXPECT(bits, -EINVAL);
  EXPECT(relabel(map(PAGE, TOP), PAGE, A), -EINVAL);
  EXPECT(call(prctl, LBOX_PR_SET_THREAD_LABEL, A), -EINVAL);
  EXPECT(call(prctl, LBOX_PR_GET_THREAD_LABEL), -EINVAL);
  EXPECT(call(prctl, LBOX_PR_PIN_TP), -EINVAL);
  EXPECT(call_for(A, getpid, 0), -ENOSYS);
  puts("no labels");
}
