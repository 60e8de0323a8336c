// However the holder of main ends the program, from a signal handler and with a
// sibling's call open, the same hooks run as in the plain build.
// RUN: %build-peer
// RUN: %app -O2 -o %t.boxed
// RUN: %control -O2 -o %t.plain
// RUN: for build in plain boxed; do \
// RUN:   for way in exit _exit quick_exit abort; do \
// RUN:     echo $way; lbox-run %t.$build $way 2>&1 || echo status $?; \
// RUN:   done > %t.$build.out; \
// RUN: done
// RUN: FileCheck %s --match-full-lines < %t.boxed.out
// RUN: FileCheck %s --match-full-lines < %t.plain.out
#include "peer.h"
#include "team.h"

// CHECK:      exit
// CHECK-NEXT: peer
// CHECK-NEXT: status 3
// CHECK-NEXT: _exit
// CHECK-NEXT: status 4
// CHECK-NEXT: quick_exit
// CHECK-NEXT: status 5
// CHECK-NEXT: abort
// CHECK-NEXT: status 6

static const char *way;

static void leave(int signal) {
  if (signal == SIGABRT)
    _exit(6);
  if (!strcmp(way, "exit"))
    exit(3);
  if (!strcmp(way, "_exit"))
    _exit(4);
  if (!strcmp(way, "quick_exit"))
    quick_exit(5);
  abort();
}

int main(int argc, char **argv) {
  way = argv[1];
  handle(SIGALRM, leave, 0);
  handle(SIGABRT, leave, 0);
  alarm(1);
  peer_hangs();
}
