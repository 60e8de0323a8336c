/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The layout of struct context, and the stacks, for C and for entry.S. */
#ifndef CONTEXT_H
#define CONTEXT_H

#define CONTEXT_REGISTER(n) (8 * (n))
#define CONTEXT_KERNEL_SP CONTEXT_REGISTER(0)

#define MAX_HARTS 4
#define STACK_SHIFT 14

#endif
