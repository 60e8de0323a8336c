// SPDX-License-Identifier: GPL-2.0-or-later
// A misaligned access is checked on every page that it touches, whether the core
// makes it or the firmware emulates it with MPRV.
//
// RUN: %{user} | %{check} --check-prefixes=CHECK,CORE
// RUN: %{supervisor} | %{check} --check-prefixes=CHECK,CORE
// RUN: %{user} -cpu rv64,x-trap-misaligned=on \
// RUN:   | %{check} --check-prefixes=CHECK,MPRV
// RUN: %{supervisor} -cpu rv64,x-trap-misaligned=on \
// RUN:   | %{check} --check-prefixes=CHECK,MPRV

#include "Inputs/kernel.h"

#define FIRMWARE_PAGES 32

/* The firmware's own fetches must not answer for the same virtual address. */
static void over_the_firmware(uint64_t load)
{
    uint64_t secret = page("secret", TOP), refused = 0;

    for (uint64_t i = 0; i < FIRMWARE_PAGES; i++) {
        uint64_t address = FIRMWARE_BASE + i * PAGE;

        *pte_at(address, 0) = leaf(physical(secret), TOP, PTE_ALL);
        sfence();
        last = (struct context){.pc = load, .p = A, .a0 = address + 1};
        run(&last);
        refused += last.cause == LBOX_CAUSE_LABEL_FAULT;
    }
    print("refused %d\n", refused);
}

void test(void)
{
    uint64_t load = code("load", A, ASM("ld a1, (a0); ebreak"));
    uint64_t store = code("store", A, ASM("sd a1, (a0); ebreak"));
    uint64_t fload = code("fload", A, ASM("fld ft0, (a0); ebreak"));
    uint64_t below = page("below", B);
    uint64_t own = page("own", A);
    uint64_t shared = page("shared", AB);
    uint64_t above = page("above", B);

    attempt("store", .pc = store, .a0 = shared - 4, .a1 = 0x1122334455667788);
    // CHECK: store: stop at store+4 P=001 F=001 C=0
    attempt("load", .pc = load, .a0 = shared - 4);
    // CHECK: load: stop at load+4 P=001 F=001 C=0
    print("value %x\n", last.a1);
    // CHECK: value 1122334455667788

    attempt("within", .pc = load, .a0 = above + 1);
    // CHECK: within: label fault on above+1 at load+0 P=001 F=001 C=0
    attempt("last byte", .pc = load, .a0 = above - 7);
    // CHECK: last byte: label fault on above+0 at load+0 P=001 F=001 C=0
    attempt("first byte", .pc = load, .a0 = own - 1);
    // CHECK: first byte: label fault on below+4095 at load+0 P=001 F=001 C=0
    attempt("float", .pc = fload, .a0 = above - 7);
    // CHECK: float: label fault on above+0 at fload+0 P=001 F=001 C=0

    // The firmware stores byte by byte, so the permitted part may be written.
    attempt("store up", .pc = store, .a0 = above - 4, .a1 = -1);
    // CHECK: store up: label fault on above+0 at store+0 P=001 F=001 C=0
    attempt("store down", .pc = store, .a0 = own - 4, .a1 = -1);
    // CHECK: store down: label fault on below+4092 at store+0 P=001 F=001 C=0
    print("theirs %x %x\n", *word_at(above), *word_at(below + PAGE - 8));
    // CHECK: theirs 0 0
    print("ours %x\n", *word_at(above - 8));
    // CORE: ours 0
    // MPRV: ours ffffffff00000000

    over_the_firmware(load);
    // CHECK: refused 32
}
