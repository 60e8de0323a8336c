// An alias belongs where its target does.
// RUN: %part=a %s | %verified | FileCheck %s --check-prefix=A
// RUN: %part=root %s | %verified \
// RUN:   | FileCheck %s --check-prefix=ROOT --implicit-check-not=" alias "
// RUN: clang -flattice-box %s -o %t && lbox-run --timeout=60 %t
#include <lbox.h>

// A-DAG: @same_number = {{.*}}alias i32, ptr @number
// A-DAG: @same_function = {{.*}}alias {{.*}} @function
LBOX_COMPARTMENT("a") int number = 3;
LBOX_COMPARTMENT("a") extern int same_number __attribute__((alias("number")));
LBOX_ENTRY("a") int function(void) { return number; }
LBOX_ENTRY("a") int same_function(void) __attribute__((alias("function")));

// ROOT: call {{.*}} @__lbox_stub.a.same_function(
int main(void) {
  same_number = 4;
  return same_function() != 4;
}
