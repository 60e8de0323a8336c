// Checks on a compartment that faults. For the root.
#ifndef LBOX_TEST_RUN_RECOVERY_H
#define LBOX_TEST_RUN_RECOVERY_H

#include "check.h"

// The kind of the fault that has stopped the compartment, or 0.
static inline int fault_of(const char *compartment) {
  struct lbox_fault fault;
  if (!lbox_is_faulted(lbox_find(compartment)))
    return 0;
  CHECK(lbox_last_fault(lbox_find(compartment), &fault));
  return fault.kind;
}

// The compartment has faulted in this way, and can be reset.
#define RECOVER(compartment, kind)                                             \
  (EXPECT(fault_of(compartment), kind),                                        \
   EXPECT(lbox_reset(lbox_find(compartment)), 0))

#endif
