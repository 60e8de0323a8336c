// SPDX-License-Identifier: GPL-2.0-or-later
// Loads, stores and atomics need P to dominate the page's label, as well as the
// page's ordinary permissions.
//
// RUN: %{user} | %{check}
// RUN: %{supervisor} | %{check}

#include "Inputs/kernel.h"

static uint64_t text, data;

/* Makes the access from above the label, then from beside it. */
static void access(const char *title, struct snippet snippet)
{
    place(text, snippet);
    last = (struct context){.pc = text, .p = A, .a0 = data + 8, .a1 = 1};
    run(&last);
    if (last.cause != CAUSE_BREAKPOINT) {
        report("refused", &last);
    }

    *word_at(data + 8) = 42;
    attempt(title, .pc = text, .p = B, .a0 = data + 8, .a1 = 1);
    if (last.a1 != 1 || *word_at(data + 8) != 42) {
        print("the access took effect\n");
    }
}

static void every_kind(void)
{
    access("lb", ASM("lb a1, (a0); ebreak"));
    // CHECK: lb: label fault on data+8 at text+0 P=002 F=000 C=0
    access("ld", ASM("ld a1, (a0); ebreak"));
    // CHECK: ld: label fault on data+8 at text+0 P=002 F=000 C=0
    access("ld x0", ASM("ld zero, (a0); ebreak"));
    // CHECK: ld x0: label fault on data+8 at text+0 P=002 F=000 C=0
    access("sh", ASM("sh a1, (a0); ebreak"));
    // CHECK: sh: label fault on data+8 at text+0 P=002 F=000 C=0
    access("c.sd", ASM(".option rvc; c.sd a1, (a0); ebreak"));
    // CHECK: c.sd: label fault on data+8 at text+0 P=002 F=000 C=0
    access("flw", ASM("flw ft0, (a0); ebreak"));
    // CHECK: flw: label fault on data+8 at text+0 P=002 F=000 C=0
    access("fsd", ASM("fsd ft0, (a0); ebreak"));
    // CHECK: fsd: label fault on data+8 at text+0 P=002 F=000 C=0
    access("lr", ASM("lr.d a1, (a0); ebreak"));
    // CHECK: lr: label fault on data+8 at text+0 P=002 F=000 C=0
    access("amoadd", ASM("amoadd.d a1, a1, (a0); ebreak"));
    // CHECK: amoadd: label fault on data+8 at text+0 P=002 F=000 C=0

    // A reservation made before P dropped does not carry the right along.
    uint64_t lower = code("lower", B, ASM("sc.d a1, a1, (a0); ebreak"));
    place(text, ASM("lr.d t0, (a0); jr a2"));
    attempt("sc", .pc = text, .a0 = data, .a2 = lower);
    // CHECK: sc: label fault on data+0 at lower+0 P=002 F=002 C=0
}

/* Every P against a few labels. One with n bits set admits 2^n of them. */
static void every_label(void)
{
    static const unsigned labels[] = {TOP, 0x200, 0x155, 0x1ff, BOTTOM};

    place(text, ASM("ld a1, (a0); sd a1, (a0); ebreak"));
    for (size_t i = 0; i < sizeof(labels) / sizeof(*labels); i++) {
        uint64_t allowed = 0, wrong = 0;

        relabel(data, labels[i]);
        for (unsigned p = TOP; p <= BOTTOM; p++) {
            last = (struct context){.pc = text, .p = p, .a0 = data};
            run(&last);
            allowed += last.cause == CAUSE_BREAKPOINT;
            wrong += last.cause != (LBOX_DOMINATES(p, labels[i])
                                        ? CAUSE_BREAKPOINT
                                        : LBOX_CAUSE_LABEL_FAULT);
        }
        print("%L: %d allowed, %d wrong\n", labels[i], allowed, wrong);
    }
    // CHECK: 000: 1 allowed, 0 wrong
    // CHECK: 200: 2 allowed, 0 wrong
    // CHECK: 155: 32 allowed, 0 wrong
    // CHECK: 1ff: 512 allowed, 0 wrong
    // CHECK: 3ff: 1024 allowed, 0 wrong
}

static void permissions(void)
{
    relabel(data, A);
    change_pte(data, PTE_W, 0);
    place(text, ASM("sd a1, (a0); ebreak"));
    attempt("read-only", .pc = text, .p = A, .a0 = data);
    // CHECK: read-only: store page fault on data+0 at text+0 P=001 F=000 C=0
    attempt("both", .pc = text, .p = B, .a0 = data);
    // CHECK: both: store page fault on data+0 at text+0 P=002 F=000 C=0

    // Running on a page gives no right to read it.
    place(text, ASM("auipc a0, 0; lw a1, (a0); ebreak"));
    attempt("own text", .pc = text, .p = A);
    // CHECK: own text: label fault on text+0 at text+4 P=001 F=000 C=0
}

void test(void)
{
    text = page("text", TOP);
    data = page("data", 0x005);
    every_kind();
    every_label();
    permissions();
}
