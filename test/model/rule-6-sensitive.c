// SPDX-License-Identifier: GPL-2.0-or-later
// Below the top label, a sensitive instruction is an illegal instruction.
//
// RUN: %{user} | %{check} --check-prefixes=CHECK,USER
// RUN: %{supervisor} | %{check} --check-prefixes=CHECK,SUPER

#include "Inputs/kernel.h"

static uint64_t text;

static void try_at(unsigned p, const char *title, struct snippet snippet)
{
    place(text, snippet);
    attempt(title, .pc = text, .p = p);
}

void test(void)
{
    text = page("text", TOP);

    try_at(A, "ecall", ASM("ecall"));
    // CHECK: ecall: illegal 73 at text+0 P=001 F=000 C=0
    try_at(0x200, "ecall", ASM("ecall"));
    // CHECK: ecall: illegal 73 at text+0 P=200 F=000 C=0
    try_at(A, "sret", ASM("sret"));
    // CHECK: sret: illegal 10200073 at text+0 P=001 F=000 C=0
    try_at(A, "wfi", ASM("wfi"));
    // CHECK: wfi: illegal 10500073 at text+0 P=001 F=000 C=0
    try_at(A, "sfence.vma", ASM("nop; sfence.vma"));
    // CHECK: sfence.vma: illegal 12000073 at text+4 P=001 F=000 C=0
    try_at(A, "read satp", ASM("csrr a0, satp"));
    // CHECK: read satp: illegal 18002573 at text+0 P=001 F=000 C=0
    try_at(A, "write stvec", ASM("csrwi stvec, 0"));
    // CHECK: write stvec: illegal 10505073 at text+0 P=001 F=000 C=0
    try_at(A, "LP_S", ASM("csrw " STRING(LBOX_CSR_LP_S) ", zero"));
    // CHECK: LP_S: illegal {{...}}01073 at text+0 P=001 F=000 C=0

    try_at(BOTTOM, "floating point",
           ASM("frflags a0; fsrmi 1; fscsr a0;"
               "ebreak"));
    // CHECK: floating point: stop at text+12 P=3ff F=000 C=0
    try_at(BOTTOM, "counters",
           ASM("rdcycle a0; rdtime a0; rdinstret a0;"
               "ebreak"));
    // CHECK: counters: stop at text+12 P=3ff F=000 C=0
    try_at(BOTTOM, "fences", ASM("fence; fence.i; ebreak"));
    // CHECK: fences: stop at text+8 P=3ff F=000 C=0

    // At the top they work as usual, whatever the thread label. The firmware
    // answers a supervisor's ecall: extension 0x10 only reports its version.
    write_csr(LBOX_CSR_LP_T, A);
    try_at(TOP, "top ecall", ASM("li a7, 0x10; ecall; ebreak"));
    // USER: top ecall: ecall at text+4 P=000 F=000 C=0
    // SUPER: top ecall: stop at text+8 P=000 F=000 C=0
    try_at(TOP, "top", ASM("csrr a0, satp; sfence.vma; ebreak"));
    // USER: top: illegal 18002573 at text+0 P=000 F=000 C=0
    // SUPER: top: stop at text+8 P=000 F=000 C=0
    write_csr(LBOX_CSR_LP_T, TOP);

    // The rule uses P as the instruction's own page leaves it.
    relabel(text, A);
    try_at(TOP, "lowered", ASM("ecall"));
    // CHECK: lowered: illegal 73 at text+0 P=001 F=001 C=0
}
