// Every compartment may write to stderr, but not to a file of the root's that
// takes its number after the root has closed it.
// RUN: %compile
// RUN: %run-both
#include "harness.h"

static void write_to_successor(void) {
  // What the test itself prints waits here until stderr is back.
  static char buffer[BUFSIZ];
  setvbuf(stderr, buffer, _IOFBF, sizeof buffer);
  int kept = dup(STDERR_FILENO);
  REQUIRE(!close(STDERR_FILENO) && memfd_create("secret", 0) == STDERR_FILENO);
  REQUIRE(pwrite(STDERR_FILENO, &(long){SECRET}, 8, 0) == 8);
  watch(mmap(NULL, PAGE, PROT_READ, MAP_SHARED, STDERR_FILENO, 0), 1);

  BOX_ASKS(write, STDERR_FILENO, box_string("intruder"), 8);
  dup2(kept, STDERR_FILENO);
  fflush(stderr);
}

static void lift_record(void) { lift_answer("__lbox_is_stderr", true); }

void attempts(void) {
  attempt("a write", write_to_successor, "Operation not permitted\n" FINISHED,
          lift_record);
}
