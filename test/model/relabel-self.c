// SPDX-License-Identifier: GPL-2.0-or-later
// Supervisor code that relabels its own page runs under the new label from the
// instruction after its sfence.vma.
//
// RUN: %{supervisor} | %{check}

#include "Inputs/kernel.h"

void test(void)
{
    uint64_t text =
        code("text", TOP, ASM("sd a1, (a0); sfence.vma; csrr a2, sip; ebreak"));
    uint64_t *pte = pte_at(text, 0), top = *pte, lower = top | leaf(0, A, 0);

    attempt("unchanged", .pc = text, .a0 = (uint64_t)pte, .a1 = top);
    // CHECK: unchanged: stop at text+12 P=000 F=000 C=0
    attempt("lowered", .pc = text, .a0 = (uint64_t)pte, .a1 = lower);
    // CHECK: lowered: illegal 14402673 at text+8 P=001 F=001 C=0
    relabel(text, TOP);
    attempt("unchanged", .pc = text, .a0 = (uint64_t)pte, .a1 = top);
    // CHECK: unchanged: stop at text+12 P=000 F=000 C=0
}
