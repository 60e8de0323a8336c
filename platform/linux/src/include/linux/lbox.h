/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * LatticeBox: the hooks through which the rest of the kernel reaches
 * arch/riscv/lbox. On a core without labels they change nothing.
 */
#ifndef _LINUX_LBOX_H
#define _LINUX_LBOX_H

#include <linux/errno.h>
#include <linux/types.h>

struct kernel_clone_args;
struct pt_regs;
struct task_struct;
struct ucontext;
struct vm_area_struct;

#ifdef CONFIG_RISCV_LBOX

long lbox_prctl(int option, unsigned long arg2, unsigned long arg3,
		unsigned long arg4, unsigned long arg5);

void lbox_copy_thread(struct task_struct *child,
		      const struct kernel_clone_args *args);
void lbox_flush_thread(void);
void lbox_switch_to(struct task_struct *prev, struct task_struct *next);

bool lbox_vma_permitted(struct vm_area_struct *vma);
bool lbox_futex_permitted(u32 __user *uaddr);
bool lbox_page_fault(struct pt_regs *regs, struct vm_area_struct *vma);

/* The reserved words of a signal frame that these use. */
#define LBOX_FRAME_WORDS 2
long lbox_save_state(struct ucontext __user *uc, struct pt_regs *regs);
long lbox_restore_state(struct ucontext __user *uc, struct pt_regs *regs);

unsigned long lbox_syscall_flags(struct pt_regs *regs);

#else

#define lbox_prctl(option, arg2, arg3, arg4, arg5) (-EINVAL)
#define lbox_copy_thread(child, args) ((void)0)
#define lbox_flush_thread() ((void)0)
#define lbox_switch_to(prev, next) ((void)0)
#define lbox_vma_permitted(vma) true
#define lbox_futex_permitted(uaddr) true
#define lbox_page_fault(regs, vma) false
#define LBOX_FRAME_WORDS 0
#define lbox_save_state(uc, regs) 0
#define lbox_restore_state(uc, regs) 0
#define lbox_syscall_flags(regs) 0

#endif /* CONFIG_RISCV_LBOX */

#endif /* _LINUX_LBOX_H */
