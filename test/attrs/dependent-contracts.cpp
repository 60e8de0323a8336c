// A contract on a dependent type is checked when the type is known.
// RUN: %compile %s
#include <lbox.h>

#define ENTRY LBOX_ENTRY("a") void

// expected-error@+1 {{needs a pointer to data}}
template <typename T> ENTRY reads(T p LBOX_IN(1)) {}
template void reads(char *);
template void reads(int);

// expected-error@+1 {{needs a pointer to memory that may be written}}
template <typename T> ENTRY writes(T *p LBOX_OUT(1)) {}
template void writes(char *);
template void writes(const char *);
