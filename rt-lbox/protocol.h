/* SPDX-License-Identifier: MIT */
/* What the root's runtime and a compartment's say to each other. */
#ifndef LBOX_RT_PROTOCOL_H
#define LBOX_RT_PROTOCOL_H

#include "abi/gate.h"
#include <elf.h>
#include <stddef.h>
#include <stdint.h>

struct lbox_slot {
  _Alignas(LBOX_SLOT_ALIGN) uint64_t state;
  uintptr_t sp;
  uintptr_t tp;
};
_Static_assert(offsetof(struct lbox_slot, state) == LBOX_SLOT_STATE, "state");
_Static_assert(offsetof(struct lbox_slot, sp) == LBOX_SLOT_SP, "sp");
_Static_assert(offsetof(struct lbox_slot, tp) == LBOX_SLOT_TP, "tp");

/* Each namespace has its own. */
extern struct lbox_slot __lbox_slot;

/* The first argument of a compartment's __lbox_service. */
enum lbox_request {
  LBOX_START,     /* set libc up from a struct lbox_startup */
  LBOX_CONSTRUCT, /* run the constructors */
  LBOX_RUN_MAIN,  /* run main, then exit */
  LBOX_FINISH,    /* run the exit handlers and destructors, and flush */
  LBOX_ALLOCATE,
  LBOX_FREE,
};

/* In the compartment's own memory. */
struct lbox_startup {
  unsigned char random[16];
  uint64_t hwcap;
  Elf64_Phdr unwind_table;
  int thread_id;
  int argc;
  char **argv;
};

/* A system call of the runtime's own. */
#define LBOX_SYS_ABORT (-1)

#endif
