/* SPDX-License-Identifier: MIT */
/* What generated code expects to find in every namespace. */
#include "rt-lbox/protocol.h"

__attribute__((section(LBOX_SLOTS_SECTION))) _Alignas(
    LBOX_SLOTS_ALIGN) struct lbox_slot __lbox_slots[1 << LBOX_STRAND_BITS];
_Thread_local uint64_t __lbox_failed;
_Thread_local uint64_t __lbox_variadic;

/* The linker gives this the value 0 or 1. Code would take it for an address. */
extern char __lbox_threads[];
const void *const volatile __lbox_has_threads = __lbox_threads;
