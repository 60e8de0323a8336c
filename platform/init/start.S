/* SPDX-License-Identifier: MIT */
/* What init needs of a C library. */

	.text

	.globl	_start
_start:
	tail	run

/* long system_call(a0, a1, a2, a3, a4, a5, number) */
	.globl	system_call
system_call:
	mv	a7, a6
	ecall
	ret

/* The compiler calls this for initialisers. */
	.globl	memset
memset:
	beqz	a2, 2f
1:	addi	a2, a2, -1
	add	t0, a0, a2
	sb	a1, 0(t0)
	bnez	a2, 1b
2:	ret
