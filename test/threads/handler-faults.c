// A compartment's fault is never the business of the root's SIGSEGV handler,
// and a fault under a handler also ends the call that the signal interrupted.
// RUN: %boxed -O2 %s -o %t && %run %t 2>&1 | FileCheck %s
#include "child.h"
#include "recovery.h"
#include "team.h"
#include <sys/time.h>

LBOX_ENTRY("a") LBOX_ON_FAULT(-1) int fails(void) { return crash(), 0; }
LBOX_ENTRY("a") void unguarded(void) { crash(); }

LBOX_CALLBACK("a") void alarm_soon(void) {
  setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {0, 2000}}, NULL);
}
LBOX_ENTRY("a") LBOX_ON_FAULT(-2) int hangs(bool sleeps) {
  alarm_soon();
  for (;;)
    if (sleeps)
      sleep(100000);
}

static void leaves(int signal) { _exit(9); }

static void calls(int signal) {
  EXPECT(fails(), -1);
  EXPECT_ERROR(lbox_reset(lbox_find("a")), EBUSY);
}

static void interrupt(bool sleeps) {
  handle(SIGALRM, calls, SA_RESTART);
  EXPECT(hangs(sleeps), -2);
  RECOVER("a", LBOX_FAULT_MEMORY);
}

int main(void) {
  handle(SIGSEGV, leaves, 0);
  CASE("recovered", EXPECT(fails(), -1));
  // CHECK:      case: recovered
  // CHECK-NEXT: end: status 0
  CASE("reported", unguarded());
  // CHECK-NEXT: case: reported
  // CHECK-NEXT: lbox: memory fault in compartment 'a'
  // CHECK:      end: SIGSEGV
  CASE("root", crash());
  // CHECK-NEXT: case: root
  // CHECK-NEXT: end: status 9
  CASE("ignored", signal(SIGSEGV, SIG_IGN), EXPECT(fails(), -1));
  // CHECK-NEXT: case: ignored
  // CHECK-NEXT: end: status 0
  CASE("under a handler", interrupt(false), interrupt(true));
  // CHECK-NEXT: case: under a handler
  // CHECK-NEXT: end: status 0
}
