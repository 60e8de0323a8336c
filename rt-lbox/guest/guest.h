/* SPDX-License-Identifier: MIT */
/* The runtime that each compartment has a copy of. */
#ifndef LBOX_RT_GUEST_H
#define LBOX_RT_GUEST_H

#include "rt-lbox/protocol.h"

extern const struct lbox_startup *__lbox_startup;

#endif
