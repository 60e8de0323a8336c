/* SPDX-License-Identifier: MIT */
/*
 * Replaces musl's header of this name. The RISC-V kernel has no restorer, so
 * with musl 1.2.3's order of fields it would take that for the mask.
 */
#include <features.h>

struct k_sigaction {
  void (*handler)(int);
  unsigned long flags;
  unsigned mask[2];
  void (*restorer)(void);
};

hidden void __restore(void), __restore_rt(void);
