// The label also holds where the kernel reaches a page by get_user_pages, or
// only uses its address, so that the hardware sees no access.
// RUN: %compile
// RUN: %run %t
#include "harness.h"

#include <linux/futex.h>
#include <sys/uio.h>

enum { SIZE = 16 * PAGE };

static void check(int label, bool allowed) {
  char *target = map(SIZE, label), *own = map(PAGE, A);
  struct iovec *vectors = map(PAGE, A);
  int ends[2];
  memset(target, 1, SIZE);
  vectors[0] = (struct iovec){own, 8};
  vectors[1] = (struct iovec){target, 8};
#define OR_FAULT(result) (allowed ? (result) : -EFAULT)

  EXPECT(pipe(ends), 0);
  EXPECT(call_for(A, vmsplice, ends[1], vectors + 1, 1), OR_FAULT(8));
  EXPECT(call_for(A, process_vm_readv, getpid(), vectors, 1, vectors + 1, 1),
         OR_FAULT(8));
  EXPECT(call_for(A, pread64, open("/proc/self/mem", O_RDONLY), own, 8, target),
         allowed ? 8 : -EIO);
  EXPECT(*own, allowed);

  for (int private = 0; private < 2; private ++) {
    int flag = private ? FUTEX_PRIVATE_FLAG : 0;
    EXPECT(call_for(A, futex, target, FUTEX_WAKE | flag, 1), OR_FAULT(0));
    EXPECT(call_for(A, futex, target, FUTEX_WAIT | flag, 0), OR_FAULT(-EAGAIN));
    EXPECT(call_for(A, futex, own, FUTEX_REQUEUE | flag, 1, 1, target),
           OR_FAULT(0));
    EXPECT(call_for(A, futex, own, FUTEX_WAKE_OP | flag, 1, 1, target,
                    FUTEX_OP(FUTEX_OP_ADD, 1, FUTEX_OP_CMP_EQ, 0)),
           OR_FAULT(0));
  }
  EXPECT(*target, allowed ? 3 : 1);

  // The host writes a large read straight into the pinned pages.
  EXPECT(call_for(A, read, open("/proc/self/exe", O_RDONLY), target, 2 * PAGE),
         OR_FAULT(2 * PAGE));
  EXPECT(target[1], allowed ? 'E' : 1);
}

int main(void) {
  check(A, true);
  check(AB, true);
  check(B, false);
  check(TOP, false);
}
