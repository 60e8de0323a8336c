/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _RISCV_LBOX_INTERNAL_H
#define _RISCV_LBOX_INTERNAL_H

#include <linux/lbox.h>
#include <linux/linkage.h>
#include <linux/mm.h>
#include <linux/sched.h>
#include <asm/csr.h>
#include <asm/lbox-pte.h>

/* Set once, before the first user process, if the core has the extension. */
extern bool lbox_present;

/* The label with which the hardware checks our accesses to user pages. */
static inline unsigned long lbox_access_label(void)
{
	if (!lbox_present)
		return LBOX_LABEL_TOP;

	return LBOX_MEET(LBOX_STATE_P(csr_read(LBOX_CSR_LP_U)),
			 current->thread.lbox_label);
}

static inline unsigned long lbox_vma_label(struct vm_area_struct *vma)
{
	return VM_LBOX_LABEL(vma->vm_flags);
}

long lbox_relabel(unsigned long start, unsigned long len, unsigned long label);
long lbox_set_default_label(unsigned long label);
long lbox_set_thread_label(unsigned long label);
void lbox_pin_tp(void);

/* Called from entry.S. */
asmlinkage long lbox_syscall_begin(struct pt_regs *regs);
asmlinkage void lbox_trap(struct pt_regs *regs);

#endif /* _RISCV_LBOX_INTERNAL_H */
