// The marks of all declarations add up, and must agree.
// RUN: %check %s
#include <lbox.h>

void plain_first(char *p, int n);
LBOX_ENTRY("a") void plain_first(char *q LBOX_IN(m), int m);
LBOX_CALLERS("b") void plain_first(char *r LBOX_IN(k), int k);
void plain_first(char *p, int n) {}

LBOX_ENTRY("a") void swapped(char *p LBOX_IN(w *h), int w, int h);
LBOX_COMPARTMENT("a") void swapped(char *p LBOX_IN(h *w), int w, int h);

// expected-note@+1 {{it is put in 'a' here}}
LBOX_ENTRY("a") void owners(void);
// expected-error@+1 {{'owners' cannot belong to both 'a' and 'b'}}
LBOX_COMPARTMENT("b") void owners(void);

// expected-note@+1 {{it is put in 'a' here}}
LBOX_COMPARTMENT("a") extern int variable;
// expected-error@+1 {{'variable' cannot belong to both 'a' and 'b'}}
LBOX_COMPARTMENT("b") int variable;

// expected-note@+1 {{the other is here}}
LBOX_ENTRY("a") void counts(char *p LBOX_IN(1));
// expected-error@+1 {{parameter 'p' of 'counts' has two different contracts}}
void counts(char *p LBOX_IN(2));

// expected-error@+2 {{parameter 1 of 'directions' has two different contracts}}
// expected-note@+1 {{the other is here}}
LBOX_ENTRY("a") void directions(char *LBOX_IN(1) LBOX_OUT(1));

// expected-error@+1 {{'no_entry' has a contract but is not an entry; add LBOX_ENTRY or LBOX_CALLBACK}}
LBOX_COMPARTMENT("a") void no_entry(char *p LBOX_STRING);
// expected-error@+1 {{'closed' has callers but is not an entry; add LBOX_ENTRY}}
LBOX_CALLERS("b") void closed(void);
