// A compartment's constructors run inside it before the root's. Its exit
// handlers and destructors run, and its streams are flushed, after the root's.
// RUN: %boxed -O0 %s -o %t && %exits 3 %run %t 2>&1 | %match
// RUN: %boxed -O2 %s -o %t && %exits 3 %run %t 2>&1 | %match
// RUN: %boxed -O2 -flto %s -o %t && %exits 3 %run %t 2>&1 | %match
// RUN: %exits 3 %run %t from-callback 2>&1 | %match
// RUN: %exits 4 %run %t at once 2>&1 | %match --check-prefix=AT-ONCE
#include "check.h"

// CHECK:      a: early constructor
// CHECK-NEXT: a: late constructor
// CHECK-NEXT: root: constructor sees 2
// CHECK-NEXT: root: exit handler
// CHECK-NEXT: root: destructor sees 2
// CHECK-NEXT: a: buffered
// CHECK-NEXT: a: second exit handler
// CHECK-NEXT: a: first exit handler
// CHECK-NEXT: a: destructor

// AT-ONCE:      a: early constructor
// AT-ONCE-NEXT: a: late constructor
// AT-ONCE-NEXT: root: constructor sees 2

LBOX_COMPARTMENT("a") static int constructed;

LBOX_COMPARTMENT("a") __attribute__((constructor(300))) static void late(void) {
  EXPECT(constructed++, 1);
  dprintf(STDERR_FILENO, "a: late constructor\n");
}

LBOX_COMPARTMENT("a")
__attribute__((constructor(200))) static void early(void) {
  constructed++;
  dprintf(STDERR_FILENO, "a: early constructor\n");
}

LBOX_COMPARTMENT("a") __attribute__((destructor)) static void last(void) {
  fputs("a: destructor\n", stderr);
}

static void first(void) { fputs("a: first exit handler\n", stderr); }
static void second(void) { fputs("a: second exit handler\n", stderr); }

LBOX_CALLBACK("a") static void leave(void) { exit(3); }
LBOX_ENTRY("a") int constructors(void) { return constructed; }

LBOX_ENTRY("a") void work(bool leaves) {
  static char buffer[BUFSIZ];
  setvbuf(stderr, buffer, _IOFBF, sizeof buffer);
  fputs("a: buffered\n", stderr);
  atexit(first);
  atexit(second);
  if (leaves)
    leave();
}

__attribute__((constructor(101))) static void start(void) {
  fprintf(stderr, "root: constructor sees %d\n", constructors());
}

__attribute__((destructor(101))) static void finish(void) {
  fprintf(stderr, "root: destructor sees %d\n", constructors());
}

static void handler(void) { fputs("root: exit handler\n", stderr); }

int main(int argc, char **argv) {
  atexit(handler);
  work(argc == 2);
  if (argc == 3)
    _exit(4);
  return 3;
}
