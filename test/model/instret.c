// SPDX-License-Identifier: GPL-2.0-or-later
// Under -icount, instret counts exactly the instructions that this hart retires:
// not one that traps, not time asleep, and not another hart's.
//
// RUN: %{user} -icount shift=0 -smp 4 | %{check}
// RUN: %{supervisor} -icount shift=0 -smp 4 | %{check}

#include "Inputs/kernel.h"

#define SIE_TIMER (1 << 5)

static uint64_t text;
static volatile bool finished;

static void spin(unsigned hart)
{
    while (!finished) {
    }
}

/* The instructions retired by a run, the kernel's own included. */
static __attribute__((noinline)) uint64_t count(struct snippet snippet)
{
    place(text, snippet);
    last = (struct context){.pc = text, .a0 = 0};

    uint64_t before = read_csr(instret);
    run(&last);
    return read_csr(instret) - before;
}

static void traps(void)
{
    uint64_t base = count(ASM("ebreak"));

    print("nop %d\n", count(ASM("nop; ebreak")) - base);
    // CHECK: nop 1
    print("page fault %d\n", count(ASM("ld a0, -8(a0); nop; nop")) - base);
    // CHECK: page fault 0
    print("fetch fault %d\n", count(ASM("jr -8(a0)")) - base);
    // CHECK: fetch fault 1
}

static void sleep(void)
{
    uint64_t slept;

    write_csr(sie, SIE_TIMER);
    set_timer(read_csr(time) + 10000);
    __asm__ volatile("rdinstret t0; wfi; rdinstret %0; sub %0, %0, t0"
                     : "=r"(slept)::"t0");
    write_csr(sie, 0);
    print("wfi %d\n", slept);
    // CHECK: wfi 2
}

void test(void)
{
    uint64_t callee = code("callee", A, ASM(LAND(A5, 0) "jalr ra"));
    uint64_t loop = code("loop", TOP,
                         ASM("rdinstret a2; 1: jalr a0;" LAND(
                             A5, 0) "addi a1, a1, -1; bnez a1, 1b;"
                                    "rdinstret a3; ebreak"));

    text = page("text", TOP);
    traps();
    sleep();

    // A timer ends each hart's turn, so the others get to spin meanwhile.
    start_other_harts(spin);
    set_timer(read_csr(time) + 1000);
    attempt("loop", .pc = loop, .a0 = callee, .a1 = 100000);
    // CHECK: loop: stop at loop+24 P=000 F=000 C=0
    print("six a round: %d\n", last.a3 - last.a2);
    // CHECK: six a round: 600001
    finished = true;
}
