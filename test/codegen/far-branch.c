// Clearing makes code longer after branches were first relaxed. A branch over
// many gates must still reach.
// RUN: clang -flattice-box -O2 %s -o %t && lbox-run %t
// RUN: clang -flattice-box -Oz -msave-restore %s -o %t && lbox-run %t
#include <lbox.h>

LBOX_ENTRY("a") int next(int n) { return n + 1; }

#define FOUR(step) step step step step

int main(int argc, char **argv) {
  int n = 0;
  if (argc == 1) {
    FOUR(FOUR(n = next(n);))
  }
  return n != 16;
}
