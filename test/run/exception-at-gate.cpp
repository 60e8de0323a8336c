// An exception that reaches a gate is the thrower's fault. No handler on the
// other side sees it. Built plainly, the same handlers do.
// RUN: %boxed %cxx -O0 %s -o %t && %run %t 2>&1 | %match
// RUN: %boxed %cxx -O2 %s -o %t && %run %t 2>&1 | %match
// RUN: %plain %cxx -O2 %s -o %t && %run %t 2>&1 | grep -c '^caught' | grep -x 4
#include "child.h"
#include "recovery.h"
#include <stdexcept>

#define TRY(call)                                                              \
  try {                                                                        \
    fprintf(stderr, "returned %d\n", call);                                    \
  } catch (...) {                                                              \
    fputs("caught\n", stderr);                                                 \
  }

LBOX_ENTRY("a") int throws() { throw std::runtime_error("bad input"); }

LBOX_ENTRY("a") LBOX_CALLERS("b") LBOX_ON_FAULT(-1) int recovers(bool fails) {
  if (fails)
    throw 1;
  return std::uncaught_exceptions();
}
LBOX_ENTRY("b") void sibling() { TRY(recovers(true)); }

LBOX_CALLBACK("a") int rootThrows() { throw std::runtime_error("of the root"); }
LBOX_ENTRY("a") LBOX_ON_FAULT() void callsBack() { TRY(rootThrows()); }

static void recover() {
  CHECK(fault_of("a") || !BOXED);
  EXPECT(fault_of("b"), 0);
  lbox_reset(lbox_find("a"));
  EXPECT(recovers(false), 0);
}

int main() {
  CASE("report", TRY(throws()));
  // CHECK:      case: report
  // CHECK-NEXT: {{.*}}uncaught exception of type std::runtime_error: bad input
  // CHECK-NEXT: lbox: fault in compartment 'a' (label 0x{{.*}})
  // CHECK-NEXT:   cause {{.*}}
  // CHECK-NEXT: end: SIGSEGV

  CASE("recovery", TRY(recovers(true)); recover());
  // CHECK-NEXT: case: recovery
  // CHECK-NEXT: {{.*}}uncaught exception of type int
  // CHECK-NEXT: returned -1
  // CHECK-NEXT: end: status 0

  CASE("sibling", sibling(); recover());
  // CHECK-NEXT: case: sibling
  // CHECK-NEXT: {{.*}}uncaught exception of type int
  // CHECK-NEXT: returned -1
  // CHECK-NEXT: end: status 0

  CASE("root", callsBack());
  // CHECK-NEXT: case: root
  // CHECK-NEXT: {{.*}}uncaught exception of type std::runtime_error: of the root
  // CHECK-NEXT: end: SIGABRT
}
