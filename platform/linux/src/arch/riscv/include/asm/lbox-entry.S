/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The LatticeBox steps of handle_exception. In each, sp points to pt_regs.
 *
 * While the kernel runs, LP_U does not hold the user's state, which is in
 * pt_regs, but the label of the kernel's accesses to user pages. That is the
 * top, except during a system call on behalf of a label.
 */
#include <asm/lbox-abi.h>

/* Clobbers t0. */
.macro lbox_skip_if_absent target
#ifdef CONFIG_RISCV_LBOX
	lbu t0, lbox_present
	beqz t0, \target
#else
	j \target
#endif
.endm

/* Interrupts are still off. Clobbers t0 and t1. */
.macro lbox_trap_enter status
	li t1, 0
	lbox_skip_if_absent .Lstore\@
	andi t0, \status, SR_SPP
	bnez t0, .Lkernel\@
	csrrw t1, LBOX_CSR_LP_U, zero
	j .Lstore\@
.Lkernel\@:
	csrr t1, LBOX_CSR_LP_S
.Lstore\@:
	REG_S t1, PT_LBOX_STATE(sp)
.endm

/* Leaves the number of the call in a7, or skips the call with an error. */
.macro lbox_syscall_enter refused
#ifdef CONFIG_RISCV_LBOX
	lbox_skip_if_absent .Ldone\@
	move a0, sp
	call lbox_syscall_begin
	bltz a0, \refused
	move a7, a0
	REG_L a0, PT_A0(sp)
	REG_L a1, PT_A1(sp)
	REG_L a2, PT_A2(sp)
	REG_L a3, PT_A3(sp)
	REG_L a4, PT_A4(sp)
	REG_L a5, PT_A5(sp)
.Ldone\@:
#endif
.endm

/*
 * Every way back to user mode passes here before signals are delivered, a new
 * child's too. Clobbers t0.
 */
.macro lbox_end_on_behalf
	lbox_skip_if_absent .Ldone\@
	csrw LBOX_CSR_LP_U, zero
.Ldone\@:
.endm

/* Interrupts stay off until sret. Clobbers t0 and t1. */
.macro lbox_trap_return status
	lbox_skip_if_absent .Ldone\@
	REG_L t1, PT_LBOX_STATE(sp)
	andi t0, \status, SR_SPP
	bnez t0, .Lkernel\@
	csrw LBOX_CSR_LP_U, t1
	j .Ldone\@
.Lkernel\@:
	csrw LBOX_CSR_LP_S, t1
.Ldone\@:
.endm

#ifdef CONFIG_RISCV_LBOX
#define do_trap_custom lbox_trap
#else
#define do_trap_custom do_trap_unknown
#endif
