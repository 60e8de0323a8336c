// A part has what it owns, copies of what it uses, and nothing else.
// RUN: %part=a %s | %verified | FileCheck %s --check-prefix=A \
// RUN:   --implicit-check-not=only_root --implicit-check-not=only_b
// RUN: %part=b %s | %verified | FileCheck %s --check-prefix=B \
// RUN:   --implicit-check-not=only_root --implicit-check-not=only_a
// RUN: %part=root %s | %verified | FileCheck %s --check-prefix=ROOT \
// RUN:   --implicit-check-not=only_a --implicit-check-not=only_b
#include <lbox.h>

// A-DAG: @table = internal constant
// ROOT-DAG: @table = dso_local constant
const int table[] = {1, 2, 3};

// A-DAG: define internal {{.*}} @everywhere(
// B-DAG: define internal {{.*}} @everywhere(
// ROOT-DAG: define internal {{.*}} @everywhere(
static int everywhere(int x) { return x + 1; }

// A-DAG: define internal {{.*}} @only_a_helper(
// A-DAG: c"only_a text\00"
static int only_a_helper(int x) { return "only_a text"[x] + table[x]; }

// The root names these, so each needs a name that the linker sees.
// A-DAG: @named.lbox.{{[0-9a-f]+}} = hidden global i32 5
// ROOT-DAG: @__lbox.a.named.lbox.{{[0-9a-f]+}} = external hidden global i32
// A-DAG: @exported = dso_local global i32 6
// ROOT-DAG: @__lbox.a.exported = external {{.*}}global i32
LBOX_COMPARTMENT("a") static int named = 5;
LBOX_COMPARTMENT("a") int exported = 6;

// A-DAG: @first.only_a_calls = internal global
// A-DAG: define dso_local {{.*}} @first(
// A-DAG: define {{.*}} @__lbox_gate.root.a.first(
LBOX_ENTRY("a") int first(int x) {
  static int only_a_calls;
  return only_a_helper(everywhere(x)) + named + ++only_a_calls;
}

LBOX_ENTRY("b") static int second(int x) { return everywhere("only_b"[x]); }

// ROOT-DAG: module asm "only_root_label:"
__asm__("only_root_label:");

// ROOT-DAG: call {{.*}} @__lbox_stub.a.first(
// ROOT-DAG: call {{.*}} @__lbox_stub.b.second.lbox.
int only_root(int x) {
  return first(x) + second(x) + everywhere(x) + named + exported;
}
