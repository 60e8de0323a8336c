// Has the kernel try an address with the caller's label and the thread's, so
// that one program can make many attempts and never fault.
#ifndef LBOX_TEST_RUN_PROBE_H
#define LBOX_TEST_RUN_PROBE_H

#include "check.h"
#include <linux/futex.h>
#include <sys/syscall.h>

static inline bool can_read(uintptr_t address) {
  // With nothing to wake or move, this only compares the word.
  static const int other = 0;
  return syscall(SYS_futex, address & -4, FUTEX_CMP_REQUEUE_PRIVATE, 0, 0,
                 &other, 0) >= 0 ||
         errno == EAGAIN;
}

#endif
