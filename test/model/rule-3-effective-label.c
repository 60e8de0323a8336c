// SPDX-License-Identifier: GPL-2.0-or-later
// An ordinary instruction lowers P to its meet with the page's label. lp_land
// gives the old P to rd, then sets P to L | (P & imm).
//
// RUN: %{user} | %{check}
// RUN: %{supervisor} | %{check}

#include "Inputs/kernel.h"

static uint64_t pad;

static void land(const char *title, unsigned p, struct snippet snippet)
{
    place(pad, snippet);
    attempt(title, .pc = pad, .p = p, .f = p, .c = 1, .a5 = -1);
    print("rd %x\n", last.a5);
}

void test(void)
{
    uint64_t plain = code("plain", 0x011, ASM("nop; ebreak"));
    uint64_t public = code("public", BOTTOM, ASM("jr a0"));

    attempt("from the top", .pc = plain);
    // CHECK: from the top: stop at plain+4 P=011 F=011 C=0
    attempt("meet", .pc = plain, .p = 0x206);
    // CHECK: meet: stop at plain+4 P=217 F=011 C=0
    attempt("P above F", .pc = plain, .p = TOP, .f = 0x011);
    // CHECK: P above F: stop at plain+4 P=011 F=011 C=0
    attempt("public code", .pc = public, .a0 = public + 8);
    // CHECK: public code: illegal 0 at public+8 P=3ff F=3ff C=0

    pad = page("pad", 0x011);
    land("rise", 0x3c6, ASM(LAND(A5, 0) "ebreak"));
    // CHECK: rise: stop at pad+4 P=011 F=011 C=0
    // CHECK: rd 3c6
    land("stay", 0x3c6, ASM(LAND(A5, BOTTOM) "ebreak"));
    // CHECK: stay: stop at pad+4 P=3d7 F=011 C=0
    // CHECK: rd 3c6
    land("partly", 0x3c6, ASM(LAND(A5, 0x20c) "ebreak"));
    // CHECK: partly: stop at pad+4 P=215 F=011 C=0
    // CHECK: rd 3c6
    land("descend", TOP, ASM(LAND(A5, BOTTOM) "ebreak"));
    // CHECK: descend: stop at pad+4 P=011 F=011 C=0
    // CHECK: rd 0
    land("x0", 0x3c6, ASM(LAND(ZERO, 0) "mv a5, zero; ebreak"));
    // CHECK: x0: stop at pad+8 P=011 F=011 C=0
    // CHECK: rd 0

    // A word that differs from lp_land in one fixed bit never raises P. The
    // opcode's bits are left out, since they make other valid instructions.
    uint64_t illegal = 0;
    for (int bit = 7; bit < 32; bit++) {
        if (LBOX_LP_LAND_MASK >> bit & 1) {
            *word_at(pad) = LBOX_LP_LAND_MATCH ^ 1UL << bit;
            last = (struct context){.pc = pad, .p = BOTTOM, .c = 1};
            run(&last);
            illegal += last.pc == pad && last.tval == *word_at(pad) &&
                       last.p == BOTTOM;
        }
    }
    print("near misses that are illegal: %d\n", illegal);
    // CHECK: near misses that are illegal: 10
}
