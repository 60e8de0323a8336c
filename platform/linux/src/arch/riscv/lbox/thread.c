// SPDX-License-Identifier: GPL-2.0-only
/*
 * What a thread carries: its label, its pinned tp and, while it sleeps in a
 * system call, the label on whose behalf that call runs.
 */
#include <linux/sched/task.h>
#include <linux/sched/task_stack.h>

#include "internal.h"

long lbox_set_thread_label(unsigned long label)
{
	if (label > LBOX_LABEL_MASK)
		return -EINVAL;
	if (!LBOX_DOMINATES(current->thread.lbox_label, label))
		return -EPERM;

	/* In this order, a context switch in between does no harm. */
	current->thread.lbox_label = label;
	csr_write(LBOX_CSR_LP_T, label);
	return 0;
}

void lbox_pin_tp(void)
{
	current->thread.lbox_tp = task_pt_regs(current)->tp;
	current->thread.lbox_tp_pinned = true;
}

/* The child starts with a copy of the parent's thread_struct. */
void lbox_copy_thread(struct task_struct *child,
		      const struct kernel_clone_args *args)
{
	if (!lbox_present)
		return;

	/* The child finishes the call: it writes CLONE_CHILD_SETTID itself. */
	child->thread.lbox_behalf = csr_read(LBOX_CSR_LP_U);
	if (args->flags & CLONE_SETTLS)
		child->thread.lbox_tp = args->tls;
	/* mm_init has dropped the default label, as it must for execve. */
	if (child->mm && child->mm != current->mm)
		child->mm->def_flags |=
			VM_LBOX_FLAGS(VM_LBOX_LABEL(current->mm->def_flags));
}

/* execve is past the point of no return, and has read its arguments. */
void lbox_flush_thread(void)
{
	if (!lbox_present)
		return;

	current->thread.lbox_label = LBOX_LABEL_TOP;
	current->thread.lbox_tp_pinned = false;
	task_pt_regs(current)->lbox_state = 0;
	csr_write(LBOX_CSR_LP_T, LBOX_LABEL_TOP);
	csr_write(LBOX_CSR_LP_U, 0);
}

void lbox_switch_to(struct task_struct *prev, struct task_struct *next)
{
	if (!lbox_present)
		return;

	prev->thread.lbox_behalf =
		csr_swap(LBOX_CSR_LP_U, next->thread.lbox_behalf);
	csr_write(LBOX_CSR_LP_T, next->thread.lbox_label);
}
