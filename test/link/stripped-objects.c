// An object still links when its unneeded symbols are stripped, and a compartment's
// main may be in an archive.
// RUN: clang -flattice-box -O2 -c %s -o %t.o && llvm-strip --strip-unneeded %t.o
// RUN: clang %t.o -o %t && %run %t
// RUN: clang -flattice-box=a -c %s -o %t.o && rm -f %t.a && llvm-ar rc %t.a %t.o
// RUN: clang %t.a -o %t && %run %t
#include <lbox.h>

LBOX_ENTRY("a") int answer(void) { return 42; }

int main(void) { return answer() != 42; }
