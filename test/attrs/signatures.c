// The types that can cross a gate.
// RUN: %check -Wno-deprecated-non-prototype %s
#include <lbox.h>

#define ENTRY LBOX_ENTRY("a")
struct opaque;
union numbers {
  int i;
  float f;
};
union either {
  long number;
  char *pointer;
};
struct largest {
  char bytes[16 << 20];
};
struct larger {
  char bytes[(16 << 20) + 1];
};

ENTRY struct opaque *handle(struct opaque *p, union either *q);
ENTRY union numbers scalars(_Complex double z, long double x, __int128 n);
ENTRY void at_limit(struct largest *p LBOX_IN(1));
ENTRY void without_parameters() {}

// expected-error@+1 {{parameter 'p' of 'past_limit' cannot cross a gate: 'struct larger' is larger than 16777216 bytes}}
ENTRY void past_limit(struct larger *p LBOX_IN(1));
// expected-error@+1 {{'struct opaque' has no known size; define it in this file}}
ENTRY void incomplete(struct opaque *p LBOX_IN(1));
// expected-error@+1 {{has no known size}}
ENTRY void rows(int n, int (*p)[n] LBOX_IN(1));
// expected-error@+1 {{the result of 'ambiguous' cannot cross a gate: 'char *' is in a union}}
ENTRY union either ambiguous(void);
// expected-error@+1 {{entry 'old' needs a prototype; write the types of its parameters, or (void)}}
ENTRY void old();
// expected-error@+1 {{'main' cannot be an entry}}
ENTRY int main(void);
