// SPDX-License-Identifier: GPL-2.0-only
/*
 * The LBOX_PR_* options. Without the hardware all of them are unknown, as on
 * a stock kernel, so nothing can appear to be protected.
 */
#include "internal.h"

long lbox_prctl(int option, unsigned long arg2, unsigned long arg3,
		unsigned long arg4, unsigned long arg5)
{
	if (!lbox_present || arg5)
		return -EINVAL;

	if (option == LBOX_PR_RELABEL)
		return lbox_relabel(arg2, arg3, arg4);
	if (arg3 || arg4)
		return -EINVAL;

	if (option == LBOX_PR_SET_THREAD_LABEL)
		return lbox_set_thread_label(arg2);
	if (option == LBOX_PR_SET_DEFAULT_LABEL)
		return lbox_set_default_label(arg2);
	if (arg2)
		return -EINVAL;

	switch (option) {
	case LBOX_PR_QUERY:
		return LBOX_LABEL_BITS;
	case LBOX_PR_GET_THREAD_LABEL:
		return current->thread.lbox_label;
	case LBOX_PR_PIN_TP:
		lbox_pin_tp();
		return 0;
	default:
		return -EINVAL;
	}
}
