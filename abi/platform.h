/* SPDX-License-Identifier: MIT */
/*
 * Every number of the LatticeBox platform. LLVM, lld, the runtime, QEMU and
 * Linux all include this file, from C, C++ and assembly, so it holds macros
 * only. The paper fixes the label width and the behaviour; the encodings, the
 * CSR and cause numbers and the kernel interface are this project's own.
 */
#ifndef LBOX_ABI_PLATFORM_H
#define LBOX_ABI_PLATFORM_H

/* Labels. A clear bit is a right, so 0 is the top of the lattice. */
#define LBOX_LABEL_BITS 10
#define LBOX_LABEL_MASK ((1 << LBOX_LABEL_BITS) - 1)
#define LBOX_LABEL_TOP 0
#define LBOX_LABEL_BOTTOM LBOX_LABEL_MASK
#define LBOX_DOMINATES(a, b) (((a) & ~(b)) == 0)
#define LBOX_MEET(a, b) ((a) | (b))
#define LBOX_JOIN(a, b) ((a) & (b))

/* The unit of labelling. */
#define LBOX_PAGE_SIZE 4096

/* A leaf PTE holds the low label bits in one field and the rest in another. */
#define LBOX_PTE_LOW_SHIFT 52
#define LBOX_PTE_LOW_BITS 9
#define LBOX_PTE_HIGH_SHIFT 63

/*
 * lp_land rd, imm: custom-0, funct3 0, bits 20:15 set and bit 31 clear. Its
 * upper half starts no RV64GC instruction.
 */
#define LBOX_LP_LAND_MATCH 0x001f800b
#define LBOX_LP_LAND_MASK 0x801ff07f
#define LBOX_LP_LAND_RD_SHIFT 7
#define LBOX_LP_LAND_IMM_SHIFT 21
#define LBOX_LP_LAND(rd, imm)                                                  \
  (LBOX_LP_LAND_MATCH | ((rd) << LBOX_LP_LAND_RD_SHIFT) |                      \
   ((imm) << LBOX_LP_LAND_IMM_SHIFT))

/* Supervisor CSRs, in the custom read/write range. */
#define LBOX_CSR_LP_U 0x5c0 /* state saved by a trap from user mode */
#define LBOX_CSR_LP_S 0x5c1 /* state saved by a trap from supervisor mode */
#define LBOX_CSR_LP_T 0x5c2 /* the thread label */

/* A saved state, in those CSRs and in a signal frame: P, F and C. */
#define LBOX_STATE_P_SHIFT 0
#define LBOX_STATE_F_SHIFT LBOX_LABEL_BITS
#define LBOX_STATE_C_SHIFT (2 * LBOX_LABEL_BITS)
#define LBOX_STATE_MASK ((1 << (LBOX_STATE_C_SHIFT + 1)) - 1)
#define LBOX_STATE_P(s) (((s) >> LBOX_STATE_P_SHIFT) & LBOX_LABEL_MASK)
#define LBOX_STATE_F(s) (((s) >> LBOX_STATE_F_SHIFT) & LBOX_LABEL_MASK)

/*
 * Exception causes, in the custom range. A sensitive instruction below the top
 * label is an illegal instruction.
 */
#define LBOX_CAUSE_LANDING_FAULT 24
#define LBOX_CAUSE_LABEL_FAULT 25

/* prctl options. Unused arguments must be 0. */
#define LBOX_PR_QUERY 0x4c420000   /* returns LBOX_LABEL_BITS if enforced */
#define LBOX_PR_RELABEL 0x4c420001 /* address, length, label */
#define LBOX_PR_SET_THREAD_LABEL 0x4c420002 /* label */
#define LBOX_PR_GET_THREAD_LABEL 0x4c420003
#define LBOX_PR_PIN_TP 0x4c420004            /* records the caller's tp */
#define LBOX_PR_SET_DEFAULT_LABEL 0x4c420005 /* label */

/* Set in a7, this runs one system call on behalf of the label in a6. */
#define LBOX_SYSCALL_ON_BEHALF 0x40000000

/* si_code of a SIGSEGV. si_pkey holds the label that tried and the page's. */
#define LBOX_SEGV_LABEL 0x40
#define LBOX_SEGV_LANDING 0x41
#define LBOX_SI_LABELS(actor, page) ((actor) | ((page) << 16))
#define LBOX_SI_ACTOR_LABEL(pkey) ((pkey)&LBOX_LABEL_MASK)
#define LBOX_SI_PAGE_LABEL(pkey) (((pkey) >> 16) & LBOX_LABEL_MASK)

/*
 * Two 32-bit words of ucontext_t that Linux reserves: the saved state, and an
 * illegal instruction, which a handler may be unable to read from the code.
 */
#define LBOX_UCONTEXT_STATE_OFFSET 948
#define LBOX_UCONTEXT_INSTRUCTION_OFFSET 952

#endif
