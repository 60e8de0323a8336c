// No one reads a compartment's code, even after a reset, unless the policy says
// so.
// POLICY: compartments: {open: {code: readable}}
// RUN: %write-policy
// RUN: %passes %boxed -O2 %s %policy
#include "probe.h"
#include "recovery.h"

#define BOX(name)                                                              \
  LBOX_ENTRY(#name) uintptr_t name##_code(void) { return (uintptr_t)&opaque; } \
  LBOX_ENTRY(#name) LBOX_ON_FAULT(-1) int name##_loads(uintptr_t at) {         \
    return *(volatile unsigned char *)at;                                      \
  }
BOX(closed)
BOX(open)

int main(void) {
  for (int round = 0; round != 2; round++) {
    uintptr_t code = open_code();
    CHECK(open_loads(code) >= 0 && can_read(code) && reaches("open", code));
    EXPECT(lbox_reset(lbox_find("open")), 0);

    code = closed_code();
    CHECK(!can_read(code) && !reaches("closed", code));
    EXPECT(closed_loads(code), -1);
    RECOVER("closed", LBOX_FAULT_MEMORY);
  }
}
