// SPDX-License-Identifier: GPL-2.0-only
/*
 * Turns label faults and landing faults into SIGSEGV, or into EFAULT when the
 * kernel made the access.
 */
#include <linux/extable.h>
#include <linux/sched/signal.h>
#include <linux/uaccess.h>
#include <asm/bug.h>

#include "internal.h"

asmlinkage void do_trap_unknown(struct pt_regs *regs);

static unsigned long data_label(struct pt_regs *regs)
{
	return LBOX_MEET(LBOX_STATE_P(regs->lbox_state),
			 current->thread.lbox_label);
}

/* The top, if another thread has unmapped the page since the fault. */
static unsigned long label_at(unsigned long addr)
{
	unsigned long label = LBOX_LABEL_TOP;
	struct vm_area_struct *vma;

	mmap_read_lock(current->mm);
	vma = vma_lookup(current->mm, addr);
	if (vma)
		label = lbox_vma_label(vma);
	mmap_read_unlock(current->mm);
	return label;
}

static void send_fault(int code, unsigned long addr, unsigned long actor,
		       unsigned long page)
{
	struct kernel_siginfo info;

	clear_siginfo(&info);
	info.si_signo = SIGSEGV;
	info.si_code = code;
	info.si_addr = (void __user *)addr;
	info.si_pkey = LBOX_SI_LABELS(actor, page);
	force_sig_info(&info);
}

/*
 * A page that is absent or read-only faults before the hardware looks at its
 * label. Report the label all the same, and do not bring the page in. Returns
 * true if that has dealt with the fault.
 */
bool lbox_page_fault(struct pt_regs *regs, struct vm_area_struct *vma)
{
	if (!user_mode(regs) || regs->cause == EXC_INST_PAGE_FAULT ||
	    LBOX_DOMINATES(data_label(regs), lbox_vma_label(vma)))
		return false;

	send_fault(LBOX_SEGV_LABEL, regs->badaddr, data_label(regs),
		   lbox_vma_label(vma));
	return true;
}

/* Handles every cause beyond the standard ones. */
asmlinkage void lbox_trap(struct pt_regs *regs)
{
	bool landing = regs->cause == LBOX_CAUSE_LANDING_FAULT;

	if (!lbox_present ||
	    (!landing && regs->cause != LBOX_CAUSE_LABEL_FAULT)) {
		do_trap_unknown(regs);
		return;
	}

	current->thread.bad_cause = regs->cause;
	if (!user_mode(regs)) {
		if (landing || !fixup_exception(regs))
			die(regs, landing ? "landing fault" : "label fault");
	} else if (landing) {
		send_fault(LBOX_SEGV_LANDING, regs->epc,
			   LBOX_STATE_P(regs->lbox_state), label_at(regs->epc));
	} else {
		send_fault(LBOX_SEGV_LABEL, regs->badaddr, data_label(regs),
			   label_at(regs->badaddr));
	}
}
