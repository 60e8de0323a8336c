// Without the flag, annotated code builds with any compiler, and works.
// RUN: gcc -std=c99 -Wall -pedantic -Werror -I%src/rt-lbox/include %s -o %t
// RUN: %t
// RUN: clang++-15 -xc++ -Wall -Wextra -Werror -I%src/rt-lbox/include %s -o %t
// RUN: %t
// RUN: clang -Wall -Wextra -pedantic -Werror -fsyntax-only %s
// RUN: clang -flattice-box -Wall -Wextra -pedantic -Werror -fsyntax-only %s
#include <lbox.h>

LBOX_COMPARTMENT("a") static int total;
LBOX_CALLBACK("a", "b") static int first(const char *s LBOX_STRING) {
  return *s;
}
LBOX_ENTRY("a")
LBOX_CALLERS("b")
int add(const int *in LBOX_IN(n), int n, int *out LBOX_OUT(1),
        int *both LBOX_INOUT(1)) {
  *out = total += in[n - 1] + first("\1");
  return ++*both;
}

int main(void) {
  lbox_t a = lbox_find("a");
  int *memory = (int *)lbox_alloc(a, sizeof(int)), in = 2, out = 0, both = 4;
  int good = memory && lbox_can_access(a, memory, sizeof(int));
  lbox_free(a, memory);
#ifndef __LATTICE_BOX__
  good &= lbox_reset(a) != 0;
#endif
  return !(good && add(&in, 1, &out, &both) == 5 && out == 3);
}
