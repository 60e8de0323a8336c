/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Where a label is kept. The mapping's copy, in vm_flags, is the authority:
 * the core mm copies those flags when it splits, moves or forks a mapping,
 * compares them before it merges two, and derives every PTE from them.
 */
#ifndef _ASM_RISCV_LBOX_PTE_H
#define _ASM_RISCV_LBOX_PTE_H

#include <linux/bits.h>
#include <asm/lbox-abi.h>

#define VM_LBOX_SHIFT 48
#define VM_LBOX_LABEL(flags) (((flags) >> VM_LBOX_SHIFT) & LBOX_LABEL_MASK)
#define VM_LBOX_FLAGS(label) ((unsigned long)(label) << VM_LBOX_SHIFT)

#define _PAGE_LBOX(label)                                                      \
	((((label)&GENMASK(LBOX_PTE_LOW_BITS - 1, 0)) << LBOX_PTE_LOW_SHIFT) | \
	 ((unsigned long)(label) >> LBOX_PTE_LOW_BITS << LBOX_PTE_HIGH_SHIFT))
#define _PAGE_LBOX_MASK _PAGE_LBOX(LBOX_LABEL_MASK)

#endif /* _ASM_RISCV_LBOX_PTE_H */
