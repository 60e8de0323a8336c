// A fault ends every open call into its compartment, each in its own value. If
// one of them has none, the process ends with a report.
// RUN: %boxed -O0 %s -o %t && %run %t 2>&1 | FileCheck %s
// RUN: %boxed -O2 %s -o %t && %run %t 2>&1 | FileCheck %s
// RUN: %boxed -O2 -flto %threaded %s -o %t && %run %t 2>&1 | FileCheck %s
#include "child.h"
#include "recovery.h"

static void say(const char *who, int result) {
  fprintf(stderr, "%s got %d\n", who, result);
}

LBOX_ENTRY("a") LBOX_CALLERS("b") LBOX_ON_FAULT(-1) int fails(void) {
  crash();
  return 0;
}
LBOX_ENTRY("a") LBOX_CALLERS("b") void unguarded(bool crashes) {
  if (crashes)
    crash();
}

LBOX_CALLBACK("a") void in_root(void) {
  say("callback", fails());
  EXPECT_ERROR(lbox_reset(lbox_find("a")), EBUSY);
}
LBOX_ENTRY("a") LBOX_ON_FAULT(-2) int through_root(void) {
  in_root();
  say("a", 0);
  return 0;
}
LBOX_ENTRY("a") void unguarded_through_root(void) { in_root(); }

LBOX_ENTRY("b") LBOX_CALLERS("a") LBOX_ON_FAULT(-3) int in_b(bool guarded) {
  if (guarded)
    say("b", fails());
  else
    unguarded(true);
  return 7;
}
LBOX_ENTRY("a") LBOX_ON_FAULT(-4) int through_b(void) {
  say("a", in_b(true));
  return 0;
}

static void fault_alone(void) {
  EXPECT(fault_of("b"), 0);
  RECOVER("a", LBOX_FAULT_MEMORY);
  unguarded(false);
}

int main(void) {
  CASE("root, a, root, a", say("root", through_root()), fault_alone());
  // CHECK:      case: root, a, root, a
  // CHECK-NEXT: callback got -1
  // CHECK-NEXT: root got -2
  // CHECK-NEXT: end: status 0

  CASE("root, b, a", say("root", in_b(true)), fault_alone());
  // CHECK-NEXT: case: root, b, a
  // CHECK-NEXT: b got -1
  // CHECK-NEXT: root got 7
  // CHECK-NEXT: end: status 0

  // Whether b resumes is left open. If it does not, it needs a reset too.
  CASE("root, a, b, a", say("root", through_b()),
       RECOVER("a", LBOX_FAULT_MEMORY), EXPECT(lbox_reset(lbox_find("b")), 0),
       say("root", in_b(true)));
  // CHECK-NEXT: case: root, a, b, a
  // CHECK-NOT:  a got
  // CHECK:      root got -4
  // CHECK-NEXT: b got -1
  // CHECK-NEXT: root got 7
  // CHECK-NEXT: end: status 0

  CASE("the inner call has no value", say("root", in_b(false)));
  // CHECK-NEXT: case: the inner call has no value
  // CHECK-NEXT: lbox: memory fault in compartment 'a'
  // CHECK-NOT:  got
  // CHECK:      end: SIGSEGV

  CASE("the outer call has no value", unguarded_through_root());
  // CHECK-NEXT: case: the outer call has no value
  // CHECK-NEXT: callback got -1
  // CHECK-NEXT: lbox: {{.*}} compartment 'a'
  // CHECK:      end: SIGSEGV

  CASE("a later call has no value", say("root", fails()), unguarded(false));
  // CHECK-NEXT: case: a later call has no value
  // CHECK-NEXT: root got -1
  // CHECK-NEXT: lbox: {{.*}} compartment 'a'
  // CHECK:      end: SIGSEGV

  CASE("a fault of the root", say("root", fails()), crash());
  // CHECK-NEXT: case: a fault of the root
  // CHECK-NEXT: root got -1
  // CHECK-NEXT: end: SIGSEGV
}
