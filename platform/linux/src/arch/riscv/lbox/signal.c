// SPDX-License-Identifier: GPL-2.0-only
/*
 * P, F and C in a signal frame, and an illegal instruction. They take reserved
 * words of the floating-point area, so the frame keeps its size and layout.
 */
#include <linux/signal.h>
#include <linux/uaccess.h>
#include <asm/ucontext.h>

#include "internal.h"

#define STATE uc_mcontext.sc_fpregs.q.reserved[0]
#define INSTRUCTION uc_mcontext.sc_fpregs.q.reserved[1]

static_assert(offsetof(struct ucontext, STATE) == LBOX_UCONTEXT_STATE_OFFSET);
static_assert(offsetof(struct ucontext, INSTRUCTION) ==
	      LBOX_UCONTEXT_INSTRUCTION_OFFSET);

long lbox_save_state(struct ucontext __user *uc, struct pt_regs *regs)
{
	u32 instruction = regs->cause == EXC_INST_ILLEGAL ? regs->badaddr : 0;

	return __put_user(regs->lbox_state, &uc->STATE)
		       ?: __put_user(instruction, &uc->INSTRUCTION);
}

/* Only the top label can make a system call, so any state is its to give. */
long lbox_restore_state(struct ucontext __user *uc, struct pt_regs *regs)
{
	u32 valid = lbox_present ? LBOX_STATE_MASK : 0;
	u32 state;

	if (__get_user(state, &uc->STATE))
		return -EFAULT;
	if (state & ~valid)
		return -EINVAL;

	regs->lbox_state = state;
	return 0;
}
