// Pieces of code that the harness copies to labelled pages, and the way there
// and back. A stub takes a0 and a1, uses no stack, and returns with a call.
#include "abi/platform.h"

.macro stub name
	.balign	4
	.globl	\name
\name:
.endm

.macro leave
	jalr	ra, 0(ra)
.endm

	.text
	.option	norvc

// struct result enter(long a0, long a1, const void *code)
	.globl	enter, return_pad
enter:
	mv	t6, ra
	mv	t5, sp
	jalr	a2
return_pad:
	lp_land	a1, LBOX_LABEL_TOP
	mv	sp, t5
	jr	t6

// Root code that stops just after its lp_land.
	.globl	trapping_entry
trapping_entry:
	lp_land	zero, LBOX_LABEL_TOP
	ebreak
	jalr	t4

// long system_call(a0, a1, a2, a3, a4, a5, a6, a7)
	.globl	system_call
system_call:
	ecall
	ret

// long with_tp(long tp, long number, long a0): one system call with another tp.
	.globl	with_tp
with_tp:
	mv	t0, tp
	mv	tp, a0
	mv	a7, a1
	mv	a0, a2
	li	a1, 0
	ecall
	mv	tp, t0
	ret

stub stubs_start

stub stub_load
	ld	a0, 0(a0)
	leave

stub stub_store
	sd	a1, 0(a0)
	leave

stub stub_amo
	amoadd.d a0, a1, (a0)
	leave

// Sets *a1, then returns the first value of *a0 that is not 0.
stub stub_watch
1:	ld	t0, 0(a0)
	sd	a1, 0(a1)
	beqz	t0, 1b
	mv	a0, t0
	leave

stub stub_break
	ebreak
	leave

stub stub_break_with_sp
	mv	sp, a0
	ebreak
	leave

stub stub_ecall
	ecall
	leave

stub stub_rdtime
	rdtime	a0
	leave

stub stub_counters
	rdcycle	t0
	rdtime	t1
	rdinstret a0
	leave

// These two go to a0 with sp = a1. That code returns in their place, to t4.
stub stub_call
	mv	t4, ra
	mv	sp, a1
	jalr	a0

stub stub_jump
	mv	t4, ra
	mv	sp, a1
	jr	a0

// Returns the P that it arrived with.
stub stub_land
	lp_land	a0, LBOX_LABEL_TOP
	jalr	t4

stub stub_plain
	nop
	jalr	t4

stub stubs_end
