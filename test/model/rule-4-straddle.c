// SPDX-License-Identifier: GPL-2.0-or-later
// An instruction whose halves lie on pages with different labels is a landing
// fault, whichever label is the higher.
//
// RUN: %{user} | %{check}
// RUN: %{supervisor} | %{check}

#include "Inputs/kernel.h"

void test(void)
{
    uint64_t first = page("first", A);
    uint64_t second = page("second", A);
    uint64_t edge = second - 2;

    place(edge, ASM("li a5, 7; ebreak"));
    attempt("equal", .pc = edge);
    // CHECK: equal: stop at second+2 P=001 F=001 C=0

    relabel(second, AB);
    attempt("lower", .pc = edge);
    // CHECK: lower: landing fault on first+4094 at first+4094 P=000 F=000 C=0
    print("result %d\n", last.a5);
    // CHECK: result 0

    relabel(second, TOP);
    place(edge - 4, ASM("nop"));
    attempt("higher", .pc = edge - 4);
    // CHECK: higher: landing fault on first+4094 at first+4094 P=001 F=001 C=0

    relabel(first, TOP);
    attempt("equal again", .pc = edge);
    // CHECK: equal again: stop at second+2 P=000 F=000 C=0

    place(edge, ASM(LAND(ZERO, 0) "ebreak"));
    attempt("whole pad", .pc = edge, .p = A, .f = A, .c = 1);
    // CHECK: whole pad: stop at second+2 P=000 F=000 C=0
    relabel(second, A);
    attempt("split pad", .pc = edge, .p = A, .f = A, .c = 1);
    // CHECK: split pad: landing fault on first+4094 at first+4094 P=001 F=001 C=1

    // An instruction that ends with its page does not straddle.
    place(edge, ASM(".option rvc; c.nop; ebreak"));
    attempt("compressed", .pc = edge);
    // CHECK: compressed: stop at second+0 P=001 F=001 C=0

    // A missing second half is a fetch fault, and the call survives it.
    place(edge, ASM(LAND(ZERO, 0) "ebreak"));
    relabel(second, TOP);
    change_pte(second, PTE_V, 0);
    attempt("absent", .pc = edge, .p = A, .f = A, .c = 1);
    // CHECK: absent: fetch page fault on second+0 at first+4094 P=001 F=001 C=1
    change_pte(second, 0, PTE_V);
    resume("present");
    // CHECK: present: stop at second+2 P=000 F=000 C=0
}
