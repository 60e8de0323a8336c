// Every spelling gives the same object, in C and in C++.
// RUN: clang -flattice-box -Werror -std=c2x -c %s -o %t.gnu.o -DGNU
// RUN: clang -flattice-box -Werror -std=c2x -c %s -o %t.o -DRESERVED
// RUN: cmp %t.gnu.o %t.o
// RUN: clang -flattice-box -Werror -std=c2x -c %s -o %t.o -DSCOPED
// RUN: cmp %t.gnu.o %t.o
// RUN: clang -flattice-box -Werror -xc++ -c %s -o %t.gnu.o -DGNU
// RUN: clang -flattice-box -Werror -xc++ -c %s -o %t.o -DSCOPED
// RUN: cmp %t.gnu.o %t.o
// RUN: %manifest < %t.o | FileCheck %s
// CHECK: owner: a
// CHECK: - b
// CHECK: copy: 1
// CHECK: copy: 2
// CHECK: copy: 3
// CHECK: copy: 5
// CHECK: owner: root
// CHECK: variables:

#if defined GNU
#define MARK(name, arguments) __attribute__((lbox_##name arguments))
#elif defined RESERVED
#define MARK(name, arguments) __attribute__((__lbox_##name##__ arguments))
#elif defined SCOPED
#define MARK(name, arguments) [[lbox::name arguments]]
#else
#define MARK(name, arguments)
#endif

MARK(compartment, ("a")) int variable;
MARK(entry, ("a"))
MARK(callers, ("b"))
void entry(int n, char *in MARK(in, (n)), char *out MARK(out, (n * 2)),
           char *both MARK(inout, (4)), char *text MARK(string, )) {}
MARK(callback, ("a")) void callback(void) {}
