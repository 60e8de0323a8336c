/* SPDX-License-Identifier: MIT */
/* Notes the thread's position, then goes on to musl's setjmp: see jump.c. */

	.section .text.setjmp, "ax"
	.globl setjmp, _setjmp
	.type setjmp, @function
setjmp:
_setjmp:
	addi sp, sp, -16
	sd ra, 0(sp)
	call __lbox_before_setjmp
	ld ra, 0(sp)
	addi sp, sp, 16
	tail __setjmp
	.size setjmp, . - setjmp
