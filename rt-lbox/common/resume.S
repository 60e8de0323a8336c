/* SPDX-License-Identifier: MIT */
/* Ends a call whose callee has faulted. */
#include "abi/gate.h"

	.section .text.__lbox_resume, "ax"
	.globl __lbox_resume
	.type __lbox_resume, @function
	/*
	 * The root's signal handler returns to here, with this compartment's own
	 * label, having claimed its slot. gp is true and the other registers are 0.
	 * Only this compartment's own memory says where it goes on.
	 */
__lbox_resume:
	lui t0, %hi(__lbox_slots)
	add t0, t0, gp
	ld sp, LBOX_SLOT_SP(t0)
	ld tp, LBOX_SLOT_TP(t0)
	li t1, 1
	lui t0, %tprel_hi(__lbox_failed)
	add t0, t0, tp, %tprel_add(__lbox_failed)
	sd t1, %tprel_lo(__lbox_failed)(t0)
	ld t0, LBOX_FRAME_RESUME(sp)
	jr t0
	.size __lbox_resume, . - __lbox_resume
