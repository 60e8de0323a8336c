// SPDX-License-Identifier: GPL-2.0-or-later
// Times the model: the same work with and without a label, and round trips into
// one compartment and into many. Only the results are checked; lit's -a shows
// the times. The first two lines need no labels, so stock QEMU prints them too.
//
// RUN: %{user} | tee %t.out | %{check}
// RUN: grep "in [0-9]* ms" %t.out

#include "Inputs/kernel.h"

#define TICKS_PER_MS 10000
#define ITEMS 4096
#define SORTS 200
#define LOOPS 200000000
#define ROUND_TRIPS 2048000
#define MANY 256

/* The kernel's image is mapped again here, for running C as a test's code. */
#define IMAGE_ALIAS 0x100000000UL

static uint32_t items[ITEMS];
static _Alignas(16) char stack[1 << STACK_SHIFT];

static __attribute__((noinline)) bool less(uint32_t a, uint32_t b)
{
    return a < b;
}

static void sort(uint32_t *first, uint32_t *end)
{
    while (end - first > 1) {
        uint32_t *split = first, pivot = end[-1];

        for (uint32_t *item = first; item < end; item++) {
            if (!less(pivot, *item)) {
                uint32_t moved = *split;

                *split++ = *item;
                *item = moved;
            }
        }
        sort(first, split - 1);
        first = split;
    }
}

static void work(void)
{
    uint32_t seed = 1;
    uint64_t sum = 0;

    for (int round = 0; round < SORTS; round++) {
        for (int i = 0; i < ITEMS; i++) {
            items[i] = seed = seed * 1664525 + 1013904223;
        }
        sort(items, items + ITEMS);
        sum += items[round];
    }
    __asm__ volatile("mv a0, %0; ebreak" ::"r"(sum) : "a0");
}

static uint64_t timed_run(void)
{
    uint64_t start = read_csr(time);

    run(&last);
    if (last.cause != CAUSE_BREAKPOINT) {
        report("failed", &last);
    }
    return (read_csr(time) - start) / TICKS_PER_MS;
}

static void time_work(const char *title, unsigned label)
{
    uint64_t shift = IMAGE_ALIAS - KERNEL_BASE;

    *pte_at(IMAGE_ALIAS, 1) = leaf(KERNEL_BASE, label, PTE_ALL);
    sfence();
    last = (struct context){.pc = (uint64_t)work + shift,
                            .sp = (uint64_t)stack + sizeof(stack) + shift};

    uint64_t ms = timed_run();
    print("%s: sum %x in %d ms\n", title, last.a0, ms);
}

/* The model checks each block once, so a tiny block is its worst case. */
static void time_loop(const char *title, unsigned label)
{
    uint64_t loop =
        code("loop", label, ASM("1: addi a0, a0, -1; bnez a0, 1b; ebreak"));

    last = (struct context){.pc = loop, .a0 = LOOPS};
    print("%s: loop in %d ms\n", title, timed_run());
}

/* Each compartment has a page of code and, after it, a page of data. */
static void time_round_trips(uint64_t compartments)
{
    uint64_t caller = code("caller", TOP,
                           ASM("1: mv t1, a0; 2: jalr t1;" LAND(
                               A5, 0) "add t1, t1, a3; bne t1, a2, 2b;"
                                      "addi a1, a1, -1; bnez a1, 1b; ebreak"));
    uint64_t first = caller + PAGE, end = first + 2 * PAGE * compartments;
    uint64_t calls = 0;

    for (unsigned label = 1; label <= compartments; label++) {
        code("entry", label,
             ASM(LAND(A5, 0) "auipc t2, 1; ld t3, 4(t2); addi t3, t3, 1;"
                             "sd t3, 4(t2); sd a5, 12(t2); jalr ra"));
        page("data", label);
    }
    last = (struct context){.pc = caller,
                            .a0 = first,
                            .a1 = ROUND_TRIPS / compartments,
                            .a2 = end,
                            .a3 = 2 * PAGE};

    uint64_t ms = timed_run();
    for (uint64_t entry = first; entry < end; entry += 2 * PAGE) {
        calls += *word_at(entry + PAGE + 8);
    }
    print("%d round trips into %d in %d ms\n", calls, compartments, ms);
}

void test(void)
{
    stock_core = true;
    time_work("no label", TOP);
    // CHECK: no label: sum [[SUM:[0-9a-f]+]] in {{[0-9]+}} ms
    time_loop("no label", TOP);
    // CHECK: no label: loop in {{[0-9]+}} ms
    stock_core = false;
    time_work("labelled", A);
    // CHECK: labelled: sum [[SUM]] in {{[0-9]+}} ms
    time_loop("labelled", A);
    // CHECK: labelled: loop in {{[0-9]+}} ms
    time_round_trips(1);
    // CHECK: 2048000 round trips into 1 in {{[0-9]+}} ms
    time_round_trips(MANY);
    // CHECK: 2048000 round trips into 256 in {{[0-9]+}} ms
}
