/* SPDX-License-Identifier: MIT */
/* Admits a return to a wary token, if it is on the thread that waits. */
#include "abi/gate.h"
#include "abi/platform.h"

	.section .text.__lbox_vouch, "ax"
	.globl __lbox_vouch
	.type __lbox_vouch, @function
	/*
	 * A pad calls this, by t2, before it refuses. tp is the slot, ra its state,
	 * and t1 the token that the pad expects. There is no stack.
	 */
__lbox_vouch:
	xor ra, ra, t1
	addi ra, ra, -LBOX_TOKEN_WARY
	beqz ra, 1f
	jr t2

	/* The kernel ends the process at a system call with another thread's tp. */
1:	mv ra, tp
	ld tp, LBOX_SLOT_TP(tp)
	mv t0, a0
	li a7, LBOX_NULL_SYSTEM_CALL
	ecall
	mv a0, t0
	mv tp, ra
	andi t0, t1, LBOX_LABEL_MASK
	ori t1, t1, LBOX_TOKEN_WARY
	jr LBOX_REFUSAL_SIZE(t2)
	.size __lbox_vouch, . - __lbox_vouch
