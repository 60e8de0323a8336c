// SPDX-License-Identifier: GPL-2.0-or-later
// Neither a translated block nor a soft-TLB entry outlives a relabelling, or
// serves another mapping of the same physical page.
//
// RUN: %{user} | %{check}
// RUN: %{supervisor} | %{check}

#include "Inputs/kernel.h"

/* The loop gives QEMU blocks to chain to each other. */
#define LOOP "li t0, 3; 1: addi t0, t0, -1; bnez t0, 1b; ebreak"

static void code_pages(void)
{
    uint64_t jump = code("jump", A, ASM("jr a0"));
    uint64_t text = code("text", A, ASM(LOOP));
    uint64_t other = alias("other", B, text);

    attempt("first", .pc = jump, .a0 = text);
    // CHECK: first: stop at text+12 P=001 F=001 C=0
    attempt("alias", .pc = jump, .a0 = other);
    // CHECK: alias: landing fault on other+0 at other+0 P=001 F=001 C=0
    attempt("alias", .pc = other);
    // CHECK: alias: stop at other+12 P=002 F=002 C=0

    relabel(text, TOP);
    attempt("raised", .pc = jump, .a0 = text);
    // CHECK: raised: landing fault on text+0 at text+0 P=001 F=001 C=0
    relabel(text, AB);
    attempt("lowered", .pc = jump, .a0 = text);
    // CHECK: lowered: stop at text+12 P=003 F=003 C=0
    relabel(text, A);
    attempt("restored", .pc = jump, .a0 = text);
    // CHECK: restored: stop at text+12 P=001 F=001 C=0
}

static void data_pages(void)
{
    uint64_t text = code("text", TOP, ASM("ld a1, (a0); sd a1, (a0); ebreak"));
    uint64_t data = page("data", A);
    uint64_t other = alias("other", B, data);

    attempt("first", .pc = text, .p = A, .a0 = data);
    // CHECK: first: stop at text+8 P=001 F=000 C=0
    attempt("alias", .pc = text, .p = A, .a0 = other);
    // CHECK: alias: label fault on other+0 at text+0 P=001 F=000 C=0

    // The flush comes while another label is current.
    attempt("alias", .pc = text, .p = B, .a0 = other);
    // CHECK: alias: stop at text+8 P=002 F=000 C=0
    relabel(data, B);
    attempt("parked", .pc = text, .p = A, .a0 = data);
    // CHECK: parked: label fault on data+0 at text+0 P=001 F=000 C=0

    // And while this one is, just after a switch back to it.
    attempt("warm", .pc = text, .p = B, .a0 = data);
    // CHECK: warm: stop at text+8 P=002 F=000 C=0
    relabel(data, A);
    attempt("current", .pc = text, .p = B, .a0 = data);
    // CHECK: current: label fault on data+0 at text+0 P=002 F=000 C=0
}

/* A label that wrote to a page before it was code must still be noticed. */
static void rewritten_code(void)
{
    uint64_t store = code("store", TOP, ASM("sw a1, (a0); ebreak"));
    uint64_t text = code("text", AB, ASM("nop; ebreak"));
    const uint32_t *li = (const uint32_t *)ASM("li a5, 1; li a5, 2").start;

    // Translated beforehand, so that only the text page is new below.
    last = (struct context){.pc = store, .a0 = text + 64};
    run(&last);
    for (int i = 0; i < 2; i++) {
        last = (struct context){.pc = store, .p = A, .a0 = text, .a1 = li[i]};
        run(&last);
        last = (struct context){.pc = text, .p = B};
        run(&last);
        print("version %d\n", last.a5);
    }
    // CHECK: version 1
    // CHECK: version 2
}

/*
 * Between a PTE's change and the fence, either label may apply. A branch first
 * taken then must not tie the old label's block to the new label's for good.
 */
static void before_the_fence(void)
{
    uint64_t text = code("text", TOP, ASM("bnez a0, 1f; ebreak; 1: ebreak"));

    last = (struct context){.pc = text};
    run(&last);
    *pte_at(text, 0) |= leaf(0, A, 0);
    last = (struct context){.pc = text, .p = BOTTOM, .a0 = 1};
    run(&last);

    relabel(text, TOP);
    attempt("after the fence", .pc = text, .a0 = 1);
    // CHECK: after the fence: stop at text+8 P=000 F=000 C=0
}

void test(void)
{
    code_pages();
    data_pages();
    rewritten_code();
    before_the_fence();
}
