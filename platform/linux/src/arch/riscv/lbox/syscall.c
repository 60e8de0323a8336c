// SPDX-License-Identifier: GPL-2.0-only
/*
 * The start of a system call: the check of the pinned tp, and calls on behalf
 * of a label. lbox_end_on_behalf, in entry.S, ends those.
 */
#include <linux/sched/signal.h>
#include <asm/unistd.h>

#include "internal.h"

/* The bits of a7 that are not part of the call's number. */
unsigned long lbox_syscall_flags(struct pt_regs *regs)
{
	unsigned long nr = regs->a7 - LBOX_SYSCALL_ON_BEHALF;

	return lbox_present && nr < __NR_syscalls ? LBOX_SYSCALL_ON_BEHALF : 0;
}

/*
 * Whether the call leaves the kernel with an address that it uses, or a state
 * that it installs, after the label has ended.
 */
static bool outlives_label(struct pt_regs *regs, unsigned long nr)
{
	switch (nr) {
	case __NR_clone:
		return regs->a0 & CLONE_CHILD_CLEARTID;
	case __NR_clone3:
	case __NR_io_setup:
	case __NR_io_submit:
	case __NR_io_uring_enter:
	case __NR_io_uring_register:
	case __NR_io_uring_setup:
	case __NR_rseq:
	case __NR_rt_sigreturn:
	case __NR_set_robust_list:
	case __NR_set_tid_address:
	case __NR_sigaltstack:
		return true;
	default:
		return false;
	}
}

/* Returns the number of the call to run, or an error instead of running it. */
asmlinkage long lbox_syscall_begin(struct pt_regs *regs)
{
	unsigned long flags = lbox_syscall_flags(regs);
	unsigned long nr = regs->a7 & ~flags;
	unsigned long label = regs->a6;

	if (current->thread.lbox_tp_pinned &&
	    current->thread.lbox_tp != regs->tp) {
		/* It cannot be caught, blocked or ignored. */
		force_exit_sig(SIGSYS);
		return -EPERM;
	}
	if (nr >= __NR_syscalls)
		return -ENOSYS;
	if (!flags)
		return nr;

	if (label > LBOX_LABEL_MASK)
		return -EINVAL;
	if (outlives_label(regs, nr))
		return -EPERM;

	csr_write(LBOX_CSR_LP_U, label << LBOX_STATE_P_SHIFT);
	return nr;
}
