// Calls that are certain to fail, and others like them that are not.
// RUN: %check %s
#include <lbox.h>

LBOX_ENTRY("a") void reads(const char *p);
LBOX_ENTRY("a") void writes(void *p);
LBOX_ENTRY("a") void copies(const char *p LBOX_STRING);
LBOX_ENTRY("a") int calls(void (*f)(void));
LBOX_ENTRY("b") LBOX_CALLERS("a") void sibling(char *p);
LBOX_COMPARTMENT("a") char theirs[4];
extern char unknown[4];
char ours[4];
struct holder {
  char bytes[4], *pointer;
};

void plain(void) {}
LBOX_CALLBACK("a") void for_a(void) {}
LBOX_CALLBACK("b") void for_b(void) {}

void accepted(char *p, struct holder *h) {
  struct holder local = {.pointer = p};
  copies("text");
  reads(0);
  reads(p + 1);
  reads(h->bytes);
  reads(local.pointer);
  reads(theirs);
  reads(unknown);
  calls(for_a);
  calls(0);
  (void)sizeof(calls(plain));
}

LBOX_COMPARTMENT("a") void inside(void) {
  char local[4];
  writes(local);
}

void rejected(int n) {
  struct holder local;
  // expected-error@+1 {{a literal of the root is passed to 'reads' in compartment 'a', which cannot reach it; add LBOX_IN(n) or LBOX_STRING to parameter 'p', or pass memory from lbox_alloc}}
  reads("text");
  // expected-error-re@+1 {{a local variable of the root {{.*}} add LBOX_OUT(n) or LBOX_INOUT(n) to}}
  writes(&n);
  // expected-error@+1 {{a local variable of the root}}
  writes(&local.bytes[1]);
  // expected-error@+1 {{a global variable of the root}}
  writes(ours + n);
  // expected-error@+1 {{a literal of the root}}
  writes((int[]){1});
  // expected-error@+1 {{'plain' is passed to compartment 'a', which may not call it; add LBOX_CALLBACK("a")}}
  calls(plain);
  // expected-error@+1 {{'for_b' is passed to compartment 'a'}}
  calls(&for_b);
}

LBOX_CALLBACK("a") char *returns_theirs(void) { return theirs; }
// expected-error@+1 {{'returns_ours' returns a global variable of the root to a compartment}}
LBOX_CALLBACK("a") char *returns_ours(void) { return ours; }

#define TAIL __attribute__((musttail))
LBOX_ENTRY("a") int same_side(void (*f)(void)) { TAIL return calls(f); }
// expected-error@+1 {{a call to 'calls' crosses a gate, so it cannot be a tail call; remove 'musttail'}}
int other_side(void (*f)(void)) { TAIL return calls(f); }
