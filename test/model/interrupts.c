// SPDX-License-Identifier: GPL-2.0-or-later
// A timer interrupt at any instruction neither breaks a call nor excuses a jump.
// Without Sstc the firmware takes the interrupt first and returns with mret.
// Each instruction lasts over two ticks, so some deadline hits every one, however
// the start of a run falls within a tick.
//
// RUN: %{user} -icount shift=8,sleep=off | %{check}
// RUN: %{supervisor} -icount shift=8,sleep=off | %{check}
// RUN: %{user} -icount shift=8,sleep=off -cpu rv64,sstc=off | %{check}
// RUN: %{supervisor} -icount shift=8,sleep=off -cpu rv64,sstc=off | %{check}

#include "Inputs/kernel.h"

#define SIE_TIMER (1 << 5)
#define LONGEST_DELAY 4000

/* Reports the first interrupt at each place, and how the run then ends. */
static void sweep(uint64_t start, uint64_t target)
{
    uint64_t previous = start;

    for (uint64_t delay = 0; delay < LONGEST_DELAY; delay++) {
        last = (struct context){.pc = start, .p = A, .f = A, .a0 = target};
        set_timer(read_csr(time) + delay);
        run(&last);
        set_timer(-1);
        if (last.cause == CAUSE_TIMER && last.pc != previous) {
            previous = last.pc;
            report("tick", &last);
            resume("then");
        }
    }
}

void test(void)
{
    uint64_t call = code("call", A, ASM("nop; jalr a0"));
    uint64_t jump = code("jump", A, ASM("nop; jr a0"));
    uint64_t pad = code("pad", B, ASM(LAND(ZERO, 0) "ebreak"));

    write_csr(sie, SIE_TIMER);

    sweep(call, pad);
    // CHECK: tick: timer at call+4 P=001 F=001 C=0
    // CHECK: then: stop at pad+4 P=002 F=002 C=0
    // CHECK: tick: timer at pad+0 P=001 F=001 C=1
    // CHECK: then: stop at pad+4 P=002 F=002 C=0
    // CHECK: tick: timer at pad+4 P=002 F=002 C=0
    // CHECK: then: stop at pad+4 P=002 F=002 C=0

    sweep(jump, pad);
    // CHECK: tick: timer at jump+4 P=001 F=001 C=0
    // CHECK: then: landing fault on pad+0 at pad+0 P=001 F=001 C=0
    // CHECK: tick: timer at pad+0 P=001 F=001 C=0
    // CHECK: then: landing fault on pad+0 at pad+0 P=001 F=001 C=0

    sweep(call, pad + 4);
    // CHECK: tick: timer at call+4 P=001 F=001 C=0
    // CHECK: then: landing fault on pad+4 at pad+4 P=001 F=001 C=1
    // CHECK: tick: timer at pad+4 P=001 F=001 C=1
    // CHECK: then: landing fault on pad+4 at pad+4 P=001 F=001 C=1
}
