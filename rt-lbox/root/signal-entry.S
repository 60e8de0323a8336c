/* SPDX-License-Identifier: MIT */
/* Where the kernel delivers a signal. */
#include "abi/gate.h"

	.section .text.__lbox_signal_entry, "ax"
	.globl __lbox_signal_entry
	.type __lbox_signal_entry, @function
	/*
	 * Only the kernel arrives here. It has set the top label, a0 to a2, ra and
	 * sp. Every other register may be a compartment's choice.
	 */
__lbox_signal_entry:
	ld tp, __lbox_slot + LBOX_SLOT_TP
	fscsr zero
	tail __lbox_handle_signal
	.size __lbox_signal_entry, . - __lbox_signal_entry
