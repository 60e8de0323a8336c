// No one reads a compartment's code, even after a reset, unless the policy says
// so.
// POLICY: compartments: {open: {code: readable}}
// RUN: %write-policy
// RUN: %passes %boxed -O2 %s %policy
// RUN: echo 'thread-label-bits: 2' >> %t.yaml
// RUN: not %boxed %s %policy -o %t 2>&1 | FileCheck %s
// CHECK: 'open' cannot have readable code in a program with thread labels
#include "probe.h"
#include "recovery.h"

#define BOX(name)                                                              \
  LBOX_ENTRY(#name) uintptr_t name##_code(void) { return (uintptr_t)&opaque; } \
  LBOX_ENTRY(#name) LBOX_ON_FAULT(-1) int name##_loads(uintptr_t at) {         \
    return *(volatile unsigned char *)at;                                      \
  }
BOX(closed)
BOX(open)

LBOX_ENTRY("closed") LBOX_ON_FAULT(-1) int load_the_load(void) {
  int word;
  __asm__ volatile("auipc %0, 0\n lw %0, 4(%0)" : "=r"(word));
  return word;
}

int main(void) {
  for (int round = 0; round != 2; round++) {
    uintptr_t code = open_code();
    CHECK(open_loads(code) >= 0 && can_read(code) && reaches("open", code));
    EXPECT(lbox_reset(lbox_find("open")), 0);

    code = closed_code();
    CHECK(!can_read(code) && !reaches("closed", code));
    EXPECT(closed_loads(code), -1);
    RECOVER("closed", LBOX_FAULT_MEMORY);
    CHECK(load_the_load() == -1 && lbox_is_faulted(lbox_find("closed")));
    EXPECT(lbox_reset(lbox_find("closed")), 0);
  }
}
