// A file of one compartment may declare what is another's, but not define it.
// RUN: %check -flattice-box=a %s
#include <lbox.h>

LBOX_ENTRY("a") void own(void) {}
LBOX_COMPARTMENT("a") int own_variable;
LBOX_CALLBACK("b") void own_callback(void) {}
LBOX_ENTRY("b") void declared(void);
LBOX_COMPARTMENT("b") extern int declared_variable;

// expected-error@+1 {{'foreign' is defined for compartment 'b' in a file that belongs to 'a'; move it, or compile with plain -flattice-box}}
LBOX_ENTRY("b") void foreign(void) {}
// expected-error@+1 {{'tentative' is defined for compartment 'root'}}
LBOX_COMPARTMENT("root") int tentative;
void holder(void) {
  // expected-error@+1 {{'inner' is defined for compartment 'b'}}
  LBOX_COMPARTMENT("b") static int inner;
}
