// What may name a compartment.
// RUN: %check %s
#include <lbox.h>

#define SIXTEEN "0123456789abcdef"
#define LONGEST SIXTEEN SIXTEEN SIXTEEN SIXTEEN

LBOX_COMPARTMENT("x") int shortest;
LBOX_COMPARTMENT(LONGEST) int longest;
LBOX_COMPARTMENT("Lib_png-16") int mixed;
LBOX_COMPARTMENT("root") int roots;

// expected-error@+1 {{'' cannot name a compartment; use 1 to 64 letters, digits, '_' and '-'}}
LBOX_COMPARTMENT("") int empty;
// expected-error@+1 {{defx' cannot name a compartment}}
LBOX_COMPARTMENT(LONGEST "x") int too_long;
// expected-error@+1 {{'a.b' cannot name a compartment}}
LBOX_ENTRY("a.b") void dot(void);
// expected-error@+1 {{'a b' cannot name a compartment}}
LBOX_CALLBACK("a", "a b") void space(void);
// expected-error@+1 {{00b' cannot name a compartment}}
LBOX_COMPARTMENT("a\0b") int nul;
// expected-error@+1 {{requires a string}}
LBOX_COMPARTMENT(1) int number;
// expected-error@+1 {{requires a string}}
LBOX_COMPARTMENT(L"a") int wide;
// expected-error@+1 {{requires a string}}
LBOX_COMPARTMENT(img) int bare;
