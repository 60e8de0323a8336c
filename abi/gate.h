/* SPDX-License-Identifier: MIT */
/*
 * The state that gates keep and the ways in which they refuse. The backend
 * emits the gates; the runtime sets the state up and explains a refusal. For
 * C, C++ and assembly.
 */
#ifndef LBOX_ABI_GATE_H
#define LBOX_ABI_GATE_H

#include "abi/platform.h"

/* Each compartment has one slot, named __lbox_slot, in its own pages. */
#define LBOX_SLOT_STATE 0
#define LBOX_SLOT_SP 8
#define LBOX_SLOT_TP 16
#define LBOX_SLOT_ALIGN 64 /* so that all fields share one %hi */

/*
 * A slot's state is RUNNING, IDLE or a token. A token is a number unique to the
 * call site that waits, a multiple of LBOX_SITE_STEP, plus the callee's label.
 */
#define LBOX_SLOT_RUNNING 0
#define LBOX_SLOT_IDLE (1 << LBOX_LABEL_BITS)
#define LBOX_SITE_STEP 4096

/*
 * A gate refuses by writing its reason to the read-only cycle counter. That
 * traps, uses no stack and never returns through ra. t0 holds the sender's
 * label.
 */
#define LBOX_REFUSE_CSR 0xc00
#define LBOX_REFUSE(reason)                                                    \
  (LBOX_REFUSE_CSR * 0x100000U | (reason) << 15 | 0x5073)
#define LBOX_REFUSED_CALLER 1   /* the gate does not admit the sender */
#define LBOX_REFUSED_BUSY 2     /* the callee is running, not waiting */
#define LBOX_REFUSED_RETURN 3   /* the pad does not wait for the sender */
#define LBOX_REFUSED_NORETURN 4 /* a noreturn entry returned */

/* The symbol of a gate is this, then caller.owner.function. */
#define LBOX_GATE_PREFIX "__lbox_gate."
/* A static name that other parts of its file use gets this, then a hash. */
#define LBOX_LOCAL_SUFFIX ".lbox."

#endif
