// A pragma marks a run of declarations.
// RUN: clang -flattice-box -Werror -c %s -o - | %manifest \
// RUN:   | FileCheck %s --implicit-check-not=outside
// RUN: %check -DCONTRACT %s

#pragma clang attribute push(__attribute__((lbox_entry("a"))),                 \
                             apply_to = function)
// CHECK: name: first
// CHECK-NEXT: owner: a
void first(void);
// CHECK: name: second
// CHECK-NEXT: owner: a
void second(void) {}
int outside_variable;
#pragma clang attribute pop
void outside(void) {}

#pragma clang attribute push(__attribute__((lbox_compartment("b"))),           \
                             apply_to = any(function, variable(is_global)))
// CHECK: name: variable
// CHECK-NEXT: owner: b
int variable;
int helper(int parameter) {
  int local = parameter;
  return variable + local;
}
#pragma clang attribute pop

#ifdef CONTRACT
// expected-error@+1 {{'lbox_string' is not supported by '#pragma clang attribute'}}
#pragma clang attribute push(__attribute__((lbox_string)), apply_to = variable)
#endif
