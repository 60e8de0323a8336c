// Clang drops an attribute that follows a definition, which would leave the code
// in the root. That is an error, whatever is done about warnings.
// RUN: %check -w %s
#include <lbox.h>

int count = 1;
int next(const char *p) { return count += *p; }
int later(void);

// expected-error@+1 {{this mark comes after the definition}}
LBOX_COMPARTMENT("a") extern int count;
// expected-error@+1 {{this mark comes after the definition}}
LBOX_ENTRY("a") int next(const char *p);

LBOX_ENTRY("a") int later(void);
int later(void) { return 0; }
