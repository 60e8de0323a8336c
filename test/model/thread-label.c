// SPDX-License-Identifier: GPL-2.0-or-later
// The thread label restricts every access to a user page. For the kernel's
// accesses it meets the P in LP_U; the kernel's own pages see only its P.
//
// RUN: %{user} | %{check} --check-prefixes=USER,CORE
// RUN: %{supervisor} | %{check} --check-prefix=SUPER
// RUN: %{user} -cpu rv64,x-trap-misaligned=on \
// RUN:   | %{check} --check-prefixes=USER,MPRV
// RUN: %{supervisor} -cpu rv64,x-trap-misaligned=on \
// RUN:   | %{check} --check-prefix=SUPER

#include "Inputs/kernel.h"

static const unsigned labels[4] = {TOP, A, B, AB};
static uint64_t text, text_a;

/* Prints whether an aligned and a misaligned load succeed, with P TOP or A. */
static void reach(const char *title, unsigned p, const uint64_t pages[4])
{
    print("%s:", title);
    for (int i = 0; i < 4; i++) {
        print(" ");
        for (int offset = 0; offset < 2; offset++) {
            last = (struct context){.pc = p == A ? text_a : text,
                                    .a0 = pages[i] + offset};
            run(&last);
            print(last.cause == CAUSE_BREAKPOINT         ? "y"
                  : last.cause == LBOX_CAUSE_LABEL_FAULT ? "n"
                                                         : "?");
        }
    }
    print("\n");
}

static void in_user_mode(const uint64_t pages[4])
{
    reach("neither", TOP, pages);
    // USER: neither: yy yy yy yy

    // To emulate a load the firmware must read the instruction, and the thread
    // label denies it that.
    write_csr(LBOX_CSR_LP_T, B);
    reach("thread B", TOP, pages);
    // CORE: thread B: nn nn yy yy
    // MPRV: thread B: nn nn yn yn
    reach("thread B, P A", A, pages);
    // CORE: thread B, P A: nn nn nn yy
    // MPRV: thread B, P A: nn nn nn yn

    // It is no part of P, and user mode cannot change it.
    place(text, ASM(LAND(A5, 0) "csrw " STRING(LBOX_CSR_LP_T) ", zero"));
    attempt("write", .pc = text, .c = 1);
    // USER: write: illegal {{...}}01073 at text+4 P=000 F=000 C=0
    print("rd %x, thread %x\n", last.a5, read_csr(LBOX_CSR_LP_T));
    // USER: rd 0, thread 2
}

static void in_supervisor_mode(const uint64_t own[4])
{
    uint64_t user[4];

    for (int i = 0; i < 4; i++) {
        user[i] = alias("user", labels[i], own[i]);
        change_pte(user[i], 0, PTE_U);
    }

    reach("neither", TOP, user);
    // SUPER: neither: yy yy yy yy
    write_csr(LBOX_CSR_LP_U, A << LBOX_STATE_P_SHIFT);
    reach("LP_U A", TOP, user);
    // SUPER: LP_U A: nn yy nn yy
    write_csr(LBOX_CSR_LP_T, B);
    reach("LP_U A, thread B", TOP, user);
    // SUPER: LP_U A, thread B: nn nn nn yy
    reach("own pages", TOP, own);
    // SUPER: own pages: yy yy yy yy
    reach("own pages, P A", A, own);
    // SUPER: own pages, P A: nn yy nn yy

    write_csr(LBOX_CSR_LP_U, BOTTOM << LBOX_STATE_F_SHIFT);
    reach("thread B", TOP, user);
    // SUPER: thread B: nn nn yy yy
    write_csr(LBOX_CSR_LP_T, TOP);
    reach("P A", A, user);
    // SUPER: P A: yy yy yy yy

    // The labels of the last line, exchanged: the model parks both soft TLBs
    // in one slot.
    write_csr(LBOX_CSR_LP_U, A << LBOX_STATE_P_SHIFT);
    reach("exchanged", TOP, user);
    // SUPER: exchanged: nn yy nn yy

    // The check follows a write to LP_U at once.
    write_csr(LBOX_CSR_LP_U, TOP);
    place(text, ASM("ld a1, (a0); csrw " STRING(LBOX_CSR_LP_U) ", a2;"
                                                               "ld a1, (a0)"));
    attempt("at once", .pc = text, .a0 = user[0], .a2 = A);
    // SUPER: at once: label fault on user+0 at text+8 P=000 F=000 C=0
}

void test(void)
{
    uint64_t pages[4];

    for (int i = 0; i < 4; i++) {
        pages[i] = page("data", labels[i]);
    }
    text = code("text", TOP, ASM("ld a1, (a0); ebreak"));
    text_a = alias("text_a", A, text);
    if (SUPERVISOR) {
        in_supervisor_mode(pages);
    } else {
        in_user_mode(pages);
    }
}
