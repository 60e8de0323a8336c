/* SPDX-License-Identifier: MIT */
/* The bottom of libc in a program without the runtime. */

	.section .text.__lbox_syscall, "ax"
	.globl __lbox_syscall
	.type __lbox_syscall, @function
__lbox_syscall:
	mv a7, a6
	ecall
	ret
	.size __lbox_syscall, . - __lbox_syscall
