// SPDX-License-Identifier: GPL-2.0-only
/*
 * Finds out whether the core has labels. One that does not treats their CSRs
 * as illegal instructions.
 */
#include <linux/init.h>
#include <linux/printk.h>
#include <asm/asm-extable.h>

#include "internal.h"

bool lbox_present __ro_after_init;

static int __init lbox_probe(void)
{
	long err = 0;

	/* clang-format off */
	asm volatile("1: csrr zero, %1\n"
		     "2:\n"
		     _ASM_EXTABLE_UACCESS_ERR(1b, 2b, %0)
		     : "+r"(err) : "i"(LBOX_CSR_LP_T));
	/* clang-format on */

	lbox_present = !err;
	pr_info("lbox: this core %s labels\n", err ? "has no" : "enforces");
	return 0;
}
early_initcall(lbox_probe);
