// SPDX-License-Identifier: GPL-2.0-or-later
// What the firmware emulates or handles leaves P, F, C and both CSRs alone. What
// it forwards arrives as a trap into supervisor mode would.
//
// RUN: %{user} -cpu rv64,x-trap-rdtime=on,sstc=off -icount shift=0 | %{check}
// RUN: %{supervisor} -cpu rv64,x-trap-rdtime=on,sstc=off -icount shift=0 \
// RUN:   | %{check}

#include "Inputs/kernel.h"

#if SUPERVISOR
#define OTHER_CSR LBOX_CSR_LP_U
#else
#define OTHER_CSR LBOX_CSR_LP_S
#endif

static void emulated(void)
{
    uint64_t text =
        code("text", A, ASM("rdinstret a2; rdtime a1; rdinstret a3; jr a0"));
    uint64_t top = code("top", TOP, ASM("ebreak"));

    attempt("rdtime", .pc = text, .p = 0x200, .a0 = top);
    // CHECK: rdtime: landing fault on top+0 at top+0 P=201 F=001 C=0
    print("firmware ran: %s\n", last.a3 - last.a2 > 50 ? "yes" : "no");
    // CHECK: firmware ran: yes

    // Its mret does not excuse falling into a higher page, or fake a call.
    place(top - 4, ASM("rdtime a1"));
    attempt("fall through", .pc = top - 4);
    // CHECK: fall through: landing fault on top+0 at top+0 P=001 F=001 C=0
    place(text, ASM("jal ra, 1f; 1: rdtime a1;" LAND(ZERO, 0)));
    attempt("call used up", .pc = text);
    // CHECK: call used up: landing fault on text+8 at text+8 P=001 F=001 C=0

    // The kernel's own visits, just after the firmware has forwarded a trap.
    write_csr(LBOX_CSR_LP_U, 0x11111);
    write_csr(LBOX_CSR_LP_S, 0x22222);
    set_timer(read_csr(time) + 1000000000);
    print("CSRs %x %x\n", read_csr(LBOX_CSR_LP_U), read_csr(LBOX_CSR_LP_S));
    // CHECK: CSRs 11111 22222
}

/* Fetching the firmware's memory is an access fault, which is forwarded. */
static void forwarded(void)
{
    uint64_t call = code("call", A, ASM("jalr a0"));
    uint64_t jump = code("jump", A, ASM("jr a0"));
    uint64_t pad = code("pad", B, ASM(LAND(ZERO, 0) "ebreak"));
    uint64_t good = *pte_at(pad, 0), bad = leaf(FIRMWARE_BASE, B, PTE_ALL);

    write_csr(OTHER_CSR, 0x12345);

    change_pte(pad, -1, bad);
    attempt("call", .pc = call, .a0 = pad);
    // CHECK: call: fetch access fault on pad+0 at pad+0 P=001 F=001 C=1
    change_pte(pad, -1, good);
    resume("call resumed");
    // CHECK: call resumed: stop at pad+4 P=002 F=002 C=0

    change_pte(pad, -1, bad);
    attempt("jump", .pc = jump, .a0 = pad);
    // CHECK: jump: fetch access fault on pad+0 at pad+0 P=001 F=001 C=0
    change_pte(pad, -1, good);
    resume("jump resumed");
    // CHECK: jump resumed: landing fault on pad+0 at pad+0 P=001 F=001 C=0

    // The firmware reads this instruction itself, and so takes a trap of its
    // own before it forwards one.
    attempt("nested", .pc = pad + 64, .p = A);
    // CHECK: nested: label fault on pad+64 at pad+64 P=003 F=002 C=0

    print("other CSR %x\n", read_csr(OTHER_CSR));
    // CHECK: other CSR 12345
}

void test(void)
{
    emulated();
    forwarded();
}
