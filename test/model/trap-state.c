// SPDX-License-Identifier: GPL-2.0-or-later
// A trap saves P, F and C in the CSR of the mode that it came from and clears
// them, and sret restores them. Fetch faults save the state before the
// instruction; other traps save it after rules 1 to 3.
//
// RUN: %{user} | %{check}
// RUN: %{supervisor} | %{check}

#include "Inputs/kernel.h"

#if SUPERVISOR
#define OTHER_CSR LBOX_CSR_LP_U
#else
#define OTHER_CSR LBOX_CSR_LP_S
#endif

static void csrs(void)
{
    print("reset: %x %x %x\n", read_csr(LBOX_CSR_LP_U), read_csr(LBOX_CSR_LP_S),
          read_csr(LBOX_CSR_LP_T));
    // CHECK: reset: 0 0 0
    write_csr(LBOX_CSR_LP_U, -1);
    write_csr(LBOX_CSR_LP_S, -1);
    write_csr(LBOX_CSR_LP_T, -1);
    print("width: %x %x %x\n", read_csr(LBOX_CSR_LP_U), read_csr(LBOX_CSR_LP_S),
          read_csr(LBOX_CSR_LP_T));
    // CHECK: width: 1fffff 1fffff 3ff
    write_csr(LBOX_CSR_LP_T, TOP);
}

void test(void)
{
    uint64_t call = code("call", A, ASM("jalr a0"));
    uint64_t jump = code("jump", A, ASM("jr a0"));
    uint64_t pad = code("pad", TOP, ASM(LAND(A5, 0) "ebreak"));
    uint64_t load = code("load", AB, ASM("ld a1, (a1); ebreak"));
    uint64_t data = page("data", BOTTOM);

    csrs();
    write_csr(OTHER_CSR, 0x12345);

    change_pte(pad, PTE_V, 0);
    attempt("call", .pc = call, .p = 0x200, .a0 = pad);
    // CHECK: call: fetch page fault on pad+0 at pad+0 P=201 F=001 C=1
    change_pte(pad, 0, PTE_V);
    resume("call resumed");
    // CHECK: call resumed: stop at pad+4 P=000 F=000 C=0
    print("caller %x\n", last.a5);
    // CHECK: caller 201

    change_pte(pad, PTE_V, 0);
    attempt("jump", .pc = jump, .a0 = pad + 4);
    // CHECK: jump: fetch page fault on pad+4 at pad+4 P=001 F=001 C=0
    change_pte(pad, 0, PTE_V);
    resume("jump resumed");
    // CHECK: jump resumed: landing fault on pad+4 at pad+4 P=001 F=001 C=0

    // The callee's first instruction traps, after it has used up the call.
    change_pte(data, PTE_V, 0);
    attempt("load", .pc = call, .a0 = load, .a1 = data);
    // CHECK: load: load page fault on data+0 at load+0 P=003 F=003 C=0
    change_pte(data, 0, PTE_V);
    resume("load resumed");
    // CHECK: load resumed: stop at load+4 P=003 F=003 C=0

    print("other CSR %x\n", read_csr(OTHER_CSR));
    // CHECK: other CSR 12345
}
