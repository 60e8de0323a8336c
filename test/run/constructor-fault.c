// A constructor that faults ends the program at start-up, and fails a reset.
// RUN: %boxed -O2 %s -o %t && %run %t 2>&1 | count 0
// RUN: %exits 139 env FAIL=1 %run %t 2>&1 | FileCheck %s
// CHECK:      lbox: memory fault in compartment 'a'
// CHECK-NEXT: function construct+0x
#include "recovery.h"

LBOX_CALLBACK("a") bool should_fail(void) { return getenv("FAIL"); }

LBOX_COMPARTMENT("a") __attribute__((constructor)) static void construct(void) {
  if (should_fail())
    *(volatile char *)1 = 0;
}

LBOX_ENTRY("a") LBOX_ON_FAULT(-1) int works(void) { return 1; }

int main(void) {
  setenv("FAIL", "1", 1);
  EXPECT(lbox_reset(lbox_find("a")), -1);
  EXPECT(works(), -1);
  unsetenv("FAIL");
  RECOVER("a", LBOX_FAULT_MEMORY);
  EXPECT(works(), 1);
}
