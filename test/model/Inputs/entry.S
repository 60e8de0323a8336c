/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The test kernel's entry points, and its switch to and from a test's code. */
#include "context.h"

/* Every register but a0, which holds the context, and the callee-saved ones. */
#define OTHERS 1,2,3,4,5,6,7,8,9,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
#define PRESERVED 1,8,9,18,19,20,21,22,23,24,25,26,27

    .section .text.start, "ax"

/* From OpenSBI. a0: the hart's number. */
    .globl _start
_start:
    lla sp, stacks
    addi t0, a0, 1
    slli t0, t0, STACK_SHIFT
    add sp, sp, t0
    csrw sscratch, zero
    lla t0, trap_entry
    csrw stvec, t0
    tail kernel_main

/* void switch_to(struct context *): does an sret and returns at the next trap. */
    .globl switch_to
switch_to:
    addi sp, sp, -CONTEXT_REGISTER(32)
    .irp n, PRESERVED
    sd x\n, CONTEXT_REGISTER(\n)(sp)
    .endr
    sd sp, CONTEXT_KERNEL_SP(a0)
    csrw sscratch, a0
    .irp n, OTHERS, 10
    ld x\n, CONTEXT_REGISTER(\n)(a0)
    .endr
    sret

/* From any trap. sscratch: the context, or 0 if the kernel itself trapped. */
    .balign 4
    .globl trap_entry
trap_entry:
    csrrw a0, sscratch, a0
    beqz a0, 1f
    .irp n, OTHERS
    sd x\n, CONTEXT_REGISTER(\n)(a0)
    .endr
    csrrw t0, sscratch, zero
    sd t0, CONTEXT_REGISTER(10)(a0)
    ld sp, CONTEXT_KERNEL_SP(a0)
    .irp n, PRESERVED
    ld x\n, CONTEXT_REGISTER(\n)(sp)
    .endr
    addi sp, sp, CONTEXT_REGISTER(32)
    ret
1:  tail kernel_trapped

    .bss
    .balign 16
stacks:
    .skip MAX_HARTS << STACK_SHIFT
