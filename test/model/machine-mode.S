// SPDX-License-Identifier: GPL-2.0-or-later
// What only our own firmware can observe. There is no paging, so all memory
// has the top label. QEMU's exit status is the number of the step that failed.
//
// RUN: %{cc} -Wl,-N,-Ttext=0x80000000 %s -o %t.elf
// RUN: %{qemu} -bios %t.elf < /dev/null

#include "abi/platform.h"

#define FINISHER 0x100000
#define FINISHER_PASS 0x5555
#define FINISHER_FAIL 0x3333
#define MSTATUS_SPP (1 << 8)
#define MSTATUS_MPRV (1 << 17)
#define PMP_ALL_MEMORY 0x1f
#define CAUSE_FETCH_ACCESS 1
#define CAUSE_ILLEGAL 2
#define CAUSE_BREAKPOINT 3
#define NO_DEVICE 0x4000000000000

/* Starts step \n. Its first trap into machine mode goes to the next "1:". */
.macro step n
    li s0, \n
    lla t0, 1f
    csrw mtvec, t0
.endm

.macro expect csr, value
    csrr t0, \csr
    li t1, \value
    bne t0, t1, fail
.endm

/* Enters supervisor mode at \pc with the saved state \state. */
.macro supervisor pc, state
    li t0, \state
    csrw LBOX_CSR_LP_S, t0
    li t0, MSTATUS_SPP
    csrs mstatus, t0
    lla t0, \pc
    csrw sepc, t0
    sret
.endm

    .option norvc
    .text
    .globl _start
_start:
    li t0, -1
    csrw pmpaddr0, t0
    csrwi pmpcfg0, PMP_ALL_MEMORY

    step 1 /* lp_land is illegal in machine mode. */
    jal ra, 2f
2:  .word LBOX_LP_LAND(0, 0)
    j fail
1:  expect mcause, CAUSE_ILLEGAL

    step 2 /* A trap just after a call clears C: its handler is no callee. */
    csrwi medeleg, 1 << CAUSE_FETCH_ACCESS
    lla t0, pad
    csrw stvec, t0
    li a0, NO_DEVICE
    supervisor call_a0, 0
1:  expect mcause, LBOX_CAUSE_LANDING_FAULT
    expect LBOX_CSR_LP_S, 1 << LBOX_STATE_C_SHIFT

    step 3 /* MPRV uses the frozen P, also if it stayed set while P changed. */
    lla a0, _start + LBOX_PAGE_SIZE
    li t0, MSTATUS_MPRV
    csrs mstatus, t0
    ld a1, (a0)
    supervisor stop, LBOX_LABEL_BOTTOM << LBOX_STATE_P_SHIFT
1:  expect mcause, CAUSE_BREAKPOINT
    step 4
    ld a1, (a0)
    j fail
1:  expect mcause, LBOX_CAUSE_LABEL_FAULT

    li a0, FINISHER_PASS
    j finish
fail:
    slli a0, s0, 16
    li t0, FINISHER_FAIL
    or a0, a0, t0
finish:
    li t0, MSTATUS_MPRV
    csrc mstatus, t0
    li t0, FINISHER
    sw a0, (t0)
2:  j 2b

call_a0:
    jalr a0
pad:
    .word LBOX_LP_LAND(0, 0)
stop:
    ebreak
