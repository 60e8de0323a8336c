// SPDX-License-Identifier: GPL-2.0-or-later
// Harts that run in parallel each have their own labels, and a remote fence
// brings a relabelling to all of them.
//
// RUN: %{user} -smp 4 -accel tcg,thread=multi | %{check}
// RUN: %{supervisor} -smp 4 -accel tcg,thread=multi | %{check}

#include "Inputs/kernel.h"

#define ROUNDS 100000

static uint64_t caller, shared, entries[MAX_HARTS], own[MAX_HARTS];
static struct context first[MAX_HARTS], second[MAX_HARTS];
static unsigned arrived;

static void arrive(void)
{
    __atomic_add_fetch(&arrived, 1, __ATOMIC_SEQ_CST);
}

static void wait_for(unsigned count)
{
    while (__atomic_load_n(&arrived, __ATOMIC_SEQ_CST) < count) {
    }
}

static void call_own_compartment(struct context *context, unsigned index)
{
    *context = (struct context){.pc = caller,
                                .a0 = entries[index],
                                .a1 = ROUNDS,
                                .a2 = own[index],
                                .a3 = shared,
                                .a4 = 1};
    run(context);
}

static void worker(unsigned hart)
{
    static unsigned next;
    unsigned index = __atomic_fetch_add(&next, 1, __ATOMIC_SEQ_CST);

    call_own_compartment(&first[index], index);
    arrive();
    wait_for(MAX_HARTS);
    call_own_compartment(&second[index], index);
    arrive();
}

void test(void)
{
    caller = code("caller", TOP,
                  ASM("1: jalr a0;" LAND(A5, 0) "addi a1, a1, -1;"
                                                "bnez a1, 1b; ebreak"));
    shared = page("shared", BOTTOM);
    for (int i = 0; i < MAX_HARTS - 1; i++) {
        own[i] = page("own", 1 << i);
        entries[i] =
            code("entry", 1 << i,
                 ASM(LAND(A5, 0) "amoadd.d zero, a4, (a3);"
                                 "ld t0, (a2); addi t0, t0, 1; sd t0, (a2);"
                                 "jalr ra"));
    }

    start_other_harts(worker);
    wait_for(MAX_HARTS - 1);
    for (int i = 0; i < MAX_HARTS - 1; i++) {
        report("before", &first[i]);
        print("from %x, %d rounds\n", first[i].a5, *word_at(own[i]));
    }
    // CHECK: before: stop at caller+16 P=000 F=000 C=0
    // CHECK: from 1, 100000 rounds
    // CHECK: before: stop at caller+16 P=000 F=000 C=0
    // CHECK: from 2, 100000 rounds
    // CHECK: before: stop at caller+16 P=000 F=000 C=0
    // CHECK: from 4, 100000 rounds
    print("shared %d\n", *word_at(shared));
    // CHECK: shared 300000

    relabel(shared, TOP);
    sfence_everywhere();
    arrive();
    wait_for(2 * MAX_HARTS - 1);
    for (int i = 0; i < MAX_HARTS - 1; i++) {
        report("after", &second[i]);
    }
    // CHECK: after: label fault on shared+0 at entry+4 P=001 F=001 C=0
    // CHECK: after: label fault on shared+0 at entry+4 P=002 F=002 C=0
    // CHECK: after: label fault on shared+0 at entry+4 P=004 F=004 C=0
}
