// SPDX-License-Identifier: GPL-2.0-only
/*
 * Labels on mappings: changing them, and checking them where the kernel
 * reaches user memory other than through the user's page tables.
 */
#include <linux/uaccess.h>
#include <asm/tlb.h>

#include "internal.h"

/* For get_user_pages and the fault handler. */
bool lbox_vma_permitted(struct vm_area_struct *vma)
{
	/* execve fills the next program's stack before it resets the label. */
	return LBOX_DOMINATES(lbox_access_label(), lbox_vma_label(vma)) ||
	       vma_is_temporary_stack(vma);
}

/* Waking a private futex never touches the word, so let the hardware try. */
bool lbox_futex_permitted(u32 __user *uaddr)
{
	u32 value;

	return lbox_access_label() == LBOX_LABEL_TOP || !get_user(value, uaddr);
}

static long check_range(unsigned long start, unsigned long end)
{
	unsigned long actor = lbox_access_label();
	struct vm_area_struct *vma;

	for (; start < end; start = vma->vm_end) {
		vma = vma_lookup(current->mm, start);
		if (!vma)
			return -ENOMEM;
		if (!LBOX_DOMINATES(actor, lbox_vma_label(vma)))
			return -EPERM;
	}
	return 0;
}

/* mprotect_fixup splits and merges mappings, and rewrites their PTEs. */
static long relabel_range(unsigned long start, unsigned long end,
			  unsigned long label)
{
	struct vm_area_struct *vma, *prev;
	unsigned long flags, next;
	struct mmu_gather tlb;
	long err = 0;

	tlb_gather_mmu(&tlb, current->mm);
	for (; !err && start < end; start = next) {
		vma = find_vma_prev(current->mm, start, &prev);
		if (start > vma->vm_start)
			prev = vma;
		next = min(end, vma->vm_end);
		flags = vma->vm_flags & ~VM_LBOX_FLAGS(LBOX_LABEL_MASK);
		err = mprotect_fixup(&tlb, vma, &prev, start, next,
				     flags | VM_LBOX_FLAGS(label));
	}
	/* Returns when every hart has dropped the old translations. */
	tlb_finish_mmu(&tlb);
	return err;
}

long lbox_relabel(unsigned long start, unsigned long len, unsigned long label)
{
	unsigned long end = start + PAGE_ALIGN(len);
	long err;

	if (!PAGE_ALIGNED(start) || label > LBOX_LABEL_MASK)
		return -EINVAL;
	if (!LBOX_DOMINATES(lbox_access_label(), label))
		return -EPERM;
	if (len && end <= start)
		return -ENOMEM;

	if (mmap_write_lock_killable(current->mm))
		return -EINTR;
	err = check_range(start, end);
	if (!err)
		err = relabel_range(start, end, label);
	mmap_write_unlock(current->mm);
	return err;
}

/* Code keeps the top label, or whoever ran it would be lowered. */
static bool takes_default(struct vm_area_struct *vma)
{
	return lbox_vma_label(vma) == LBOX_LABEL_TOP &&
	       !(vma->vm_flags & (VM_EXEC | VM_SPECIAL));
}

long lbox_set_default_label(unsigned long label)
{
	struct mm_struct *mm = current->mm;
	struct vm_area_struct *vma;
	unsigned long end = 0;
	long err = 0;

	if (label > LBOX_LABEL_MASK)
		return -EINVAL;
	if (mmap_write_lock_killable(mm))
		return -EINTR;
	if (lbox_access_label() != LBOX_LABEL_TOP ||
	    VM_LBOX_LABEL(mm->def_flags) != LBOX_LABEL_TOP)
		err = -EPERM;
	while (!err && (vma = find_vma(mm, end))) {
		end = vma->vm_end;
		if (takes_default(vma))
			err = relabel_range(vma->vm_start, end, label);
	}
	if (!err)
		mm->def_flags |= VM_LBOX_FLAGS(label);
	mmap_write_unlock(mm);
	return err;
}
