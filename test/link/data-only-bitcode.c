// LTO knows the floating-point ABI of a part that has no function.
// RUN: clang -flattice-box -flto %s -o %t && %run %t
// RUN: clang -flattice-box -flto=thin -c %s -o %t.o && clang %t.o -o %t
#include <lbox.h>

LBOX_COMPARTMENT("a") double half = 0.5;
int main(void) { return half != 0.5; }
