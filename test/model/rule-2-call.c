// SPDX-License-Identifier: GPL-2.0-or-later
// lp_land needs the previous instruction to be a jal, jalr or c.jalr that links
// in ra, even where rule 1 asks for no lp_land.
//
// RUN: %{user} | %{check}
// RUN: %{supervisor} | %{check}

#include "Inputs/kernel.h"

static uint64_t from, pad;

/* The snippet is at the start of the page before the pad. */
static void arrive_by(const char *title, struct snippet snippet)
{
    place(from, snippet);
    attempt(title, .pc = from, .a0 = pad, .ra = pad);
}

void test(void)
{
    from = page("from", A);
    pad = code("pad", TOP, ASM(LAND(A5, 0) "ebreak"));

    arrive_by("jal ra", ASM("jal ra, 4096"));
    // CHECK: jal ra: stop at pad+4 P=000 F=000 C=0
    arrive_by("jalr ra", ASM("jalr ra, a0"));
    // CHECK: jalr ra: stop at pad+4 P=000 F=000 C=0
    arrive_by("jalr ra, ra", ASM("jalr ra, ra"));
    // CHECK: jalr ra, ra: stop at pad+4 P=000 F=000 C=0
    arrive_by("c.jalr", ASM(".option rvc; c.jalr a0"));
    // CHECK: c.jalr: stop at pad+4 P=000 F=000 C=0

    arrive_by("jal t0", ASM("jal t0, 4096"));
    // CHECK: jal t0: landing fault on pad+0 at pad+0 P=001 F=001 C=0
    arrive_by("jalr t0", ASM("jalr t0, a0"));
    // CHECK: jalr t0: landing fault on pad+0 at pad+0 P=001 F=001 C=0
    arrive_by("c.jr", ASM(".option rvc; c.jr a0"));
    // CHECK: c.jr: landing fault on pad+0 at pad+0 P=001 F=001 C=0
    arrive_by("ret", ASM("ret"));
    // CHECK: ret: landing fault on pad+0 at pad+0 P=001 F=001 C=0
    print("rd %x\n", last.a5);
    // CHECK: rd 0

    // C lasts for one instruction.
    arrive_by("call, jump", ASM("jal ra, 1f; 1: jr a0"));
    // CHECK: call, jump: landing fault on pad+0 at pad+0 P=001 F=001 C=0
    arrive_by("call, nop", ASM("jal ra, 1f; 1: nop;" LAND(ZERO, 0)));
    // CHECK: call, nop: landing fault on from+8 at from+8 P=001 F=001 C=0
    arrive_by("two pads", ASM("jal ra, 1f; 1:" LAND(ZERO, 0) LAND(ZERO, 0)));
    // CHECK: two pads: landing fault on from+8 at from+8 P=001 F=001 C=0

    // Within a page, and on the way down.
    arrive_by("local call", ASM("jal ra, 1f; 1:" LAND(ZERO, 0) "ebreak"));
    // CHECK: local call: stop at from+8 P=001 F=001 C=0
    arrive_by("local jump", ASM("j 1f; 1:" LAND(ZERO, 0)));
    // CHECK: local jump: landing fault on from+4 at from+4 P=001 F=001 C=0
    relabel(pad, BOTTOM);
    arrive_by("jump down", ASM("jr a0"));
    // CHECK: jump down: landing fault on pad+0 at pad+0 P=001 F=001 C=0

    // A call in the last slot of a page, to the next instruction.
    relabel(pad, B);
    place(pad - 4, ASM("jal ra, 4"));
    attempt("page end", .pc = pad - 4);
    // CHECK: page end: stop at pad+4 P=002 F=002 C=0
}
