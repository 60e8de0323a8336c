// SPDX-License-Identifier: GPL-2.0-or-later
// Switching between compartments, however many, flushes no soft TLB. A mapping
// that is removed without sfence.vma shows it: a flush would make it fault.
//
// RUN: %{user} | %{check}
// RUN: %{supervisor} | %{check}

#include "Inputs/kernel.h"

#define COMPARTMENTS 252

static uint64_t entries[COMPARTMENTS];

static uint64_t call_each(uint64_t caller, uint64_t data)
{
    uint64_t returned = 0;

    for (int i = 0; i < COMPARTMENTS; i++) {
        last = (struct context){.pc = caller, .a0 = entries[i], .a1 = data};
        run(&last);
        returned += last.cause == CAUSE_BREAKPOINT && last.p == TOP;
    }
    return returned;
}

void test(void)
{
    uint64_t caller = code("caller", TOP, ASM("jalr a0;" LAND(A5, 0) "ebreak"));
    uint64_t data = page("data", BOTTOM);
    int count = 0;

    // The largest set of labels of which none dominates another.
    for (unsigned label = TOP; label <= BOTTOM; label++) {
        int bits = 0;

        for (unsigned rest = label; rest; rest &= rest - 1) {
            bits++;
        }
        if (bits == LBOX_LABEL_BITS / 2) {
            entries[count++] =
                code("entry", label, ASM(LAND(A5, 0) "ld t0, (a1); jalr ra"));
        }
    }

    // Translating a new page empties parked TLBs, so it takes a second pass to
    // fill them all. Printing may be new code too, so it comes last.
    uint64_t results[4];
    for (volatile int pass = 0; pass < 4; pass++) {
        if (pass == 2) {
            *pte_at(data, 0) = 0;
        } else if (pass == 3) {
            sfence();
        }
        results[pass] = call_each(caller, data);
    }
    print("mapped %d, removed %d, flushed %d\n", results[1], results[2],
          results[3]);
    // CHECK: mapped 252, removed 252, flushed 0
}
