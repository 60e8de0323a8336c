// The counts and the pointer types that a contract accepts.
// RUN: %check %s
// RUN: %check -xc++ %s
#include <lbox.h>
#include <stdint.h>

#define ENTRY LBOX_ENTRY("a") void
enum size { FOUR = 4 };
extern int global;

ENTRY zero(char *p LBOX_IN(0));
ENTRY enumerator(char *p LBOX_IN(FOUR));
ENTRY folded(char *p LBOX_IN(sizeof(long) + 1));
ENTRY largest(char *p LBOX_IN(INT64_MAX));
ENTRY earlier(int n, char *p LBOX_IN(n));
ENTRY later(void *p LBOX_OUT(n), size_t n);
ENTRY shadows(char *p LBOX_IN(global), short global);
ENTRY product(int w, char *p LBOX_INOUT((w) * (h)*3), int h);
ENTRY typed(char *p LBOX_IN(n), enum size n);
ENTRY array(int p[] LBOX_IN(n), int n);
ENTRY unnamed(char *LBOX_IN(2), int);
ENTRY length(char *p LBOX_OUT(*n), size_t *n);
ENTRY stated(char *p LBOX_OUT(*n), int *n LBOX_INOUT(1));
ENTRY fixed(char *p LBOX_IN(*n), const int *n LBOX_IN(1));
ENTRY text(const unsigned char *p LBOX_STRING);

// expected-error@+1 {{the count is negative or too large}}
ENTRY negative(char *p LBOX_IN(-1));
// expected-error@+1 {{the count is negative or too large}}
ENTRY too_large(char *p LBOX_IN(INT64_MAX + 1UL));
// expected-error@+1 {{the count is negative or too large}}
ENTRY wraps(char *p LBOX_IN(INT64_MAX *n * 4), int n);
// expected-error@+1 {{a count must be a constant, an integer parameter, a product of those, or '*p'}}
ENTRY sum(char *p LBOX_IN(n + 1), int n);
// expected-error@+1 {{a count must be}}
ENTRY variable(char *p LBOX_IN(global));
// expected-error@+1 {{a count must be}}
ENTRY itself(int *p LBOX_IN(*p));
// expected-error@+1 {{a count must be}}
ENTRY real(char *p LBOX_IN(n), double n);
// expected-error@+1 {{a count must be}}
ENTRY truth(char *p LBOX_IN(n), bool n);
// expected-error@+1 {{a count must be}}
ENTRY wide(char *p LBOX_IN(n), __int128 n);
// expected-error@+1 {{a count must be}}
ENTRY pointer(char *p LBOX_IN(n), int *n);
// expected-error@+1 {{a count must be}}
ENTRY scaled(char *p LBOX_IN(*n * 2), int *n);
// expected-error@+1 {{use of undeclared identifier 'xyzzy'}}
ENTRY unknown(char *p LBOX_IN(xyzzy));
// expected-error@+1 {{parameter 'n' holds a count, so its contract must be LBOX_INOUT(1) or LBOX_IN(1)}}
ENTRY unset(char *p LBOX_OUT(*n), int *n LBOX_OUT(1));
// expected-error@+1 {{holds a count}}
ENTRY several(char *p LBOX_OUT(*n), int *n LBOX_INOUT(2));

// expected-error@+1 {{'lbox_in' needs a pointer to data, not 'int'}}
ENTRY integer(int p LBOX_IN(1));
// expected-error@+1 {{'lbox_in' needs a pointer to data}}
ENTRY function(void (*p)(void) LBOX_IN(1));
// expected-error@+1 {{'lbox_string' needs a pointer to char, not 'int *'}}
ENTRY numbers(int *p LBOX_STRING);
// expected-error@+1 {{'lbox_out' needs a pointer to memory that may be written}}
ENTRY constant(const char *p LBOX_OUT(1));
// expected-error@+1 {{'lbox_inout' needs a pointer to memory that may be written}}
ENTRY constant_too(const void *p LBOX_INOUT(1));
