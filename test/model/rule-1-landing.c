// SPDX-License-Identifier: GPL-2.0-or-later
// If F does not dominate a page's label, control may arrive only at an lp_land,
// however it gets there. The fault saves the state before the instruction.
//
// RUN: %{user} | %{check}
// RUN: %{supervisor} | %{check}

#include "Inputs/kernel.h"

void test(void)
{
    uint64_t jump = code("jump", A, ASM("jr a0"));
    uint64_t call = code("call", A, ASM("jalr a0"));
    uint64_t ret = code("ret", A, ASM("ret"));
    uint64_t top = code("top", TOP, ASM("ebreak"));
    uint64_t same = code("same", A, ASM("ebreak"));
    uint64_t sibling = code("sibling", B, ASM("ebreak"));
    uint64_t below = code("below", AB, ASM("ebreak"));
    uint64_t pad = code("pad", TOP, ASM(LAND(ZERO, 0) "ebreak"));

    attempt("same label", .pc = jump, .a0 = same);
    // CHECK: same label: stop at same+0 P=001 F=001 C=0
    attempt("down", .pc = jump, .a0 = below);
    // CHECK: down: stop at below+0 P=003 F=003 C=0
    attempt("up", .pc = jump, .a0 = top);
    // CHECK: up: landing fault on top+0 at top+0 P=001 F=001 C=0
    resume("retried");
    // CHECK: retried: landing fault on top+0 at top+0 P=001 F=001 C=0
    attempt("sideways", .pc = jump, .a0 = sibling);
    // CHECK: sideways: landing fault on sibling+0 at sibling+0 P=001 F=001 C=0
    attempt("call", .pc = call, .a0 = top);
    // CHECK: call: landing fault on top+0 at top+0 P=001 F=001 C=1
    attempt("return", .pc = ret, .ra = top);
    // CHECK: return: landing fault on top+0 at top+0 P=001 F=001 C=0
    attempt("call to a pad", .pc = call, .a0 = pad);
    // CHECK: call to a pad: stop at pad+4 P=000 F=000 C=0
    attempt("past the pad", .pc = call, .a0 = pad + 4);
    // CHECK: past the pad: landing fault on pad+4 at pad+4 P=001 F=001 C=1

    uint64_t near = page("near", A);
    code("next", TOP, ASM("ebreak"));
    place(near, ASM("j 4096"));
    attempt("direct jump", .pc = near);
    // CHECK: direct jump: landing fault on next+0 at next+0 P=001 F=001 C=0
    place(near + PAGE - 8, ASM("beqz zero, 8; nop"));
    attempt("branch", .pc = near + PAGE - 8);
    // CHECK: branch: landing fault on next+0 at next+0 P=001 F=001 C=0
    attempt("fall through", .pc = near + PAGE - 4);
    // CHECK: fall through: landing fault on next+0 at next+0 P=001 F=001 C=0

    // The rule looks at F, not at P.
    attempt("low P", .pc = top, .p = BOTTOM, .f = TOP);
    // CHECK: low P: stop at top+0 P=3ff F=000 C=0
    attempt("low F", .pc = top, .p = TOP, .f = A);
    // CHECK: low F: landing fault on top+0 at top+0 P=000 F=001 C=0

    // It comes before decoding.
    attempt("illegal", .pc = jump, .a0 = top + 64);
    // CHECK: illegal: landing fault on top+64 at top+64 P=001 F=001 C=0
}
