/* SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception */
/* What the parts of the guard test share. */
#ifndef GUARD_H
#define GUARD_H

#include "guard-pool.h"
#include <lbox.h>

/* A secret is one letter repeated, so that it shows at any alignment. */
#define ROOT_SECRET (0x0101010101010101UL * 'R')
#define SIBLING_SECRET (0x0101010101010101UL * 'S')

#define FAULTED (-1)
/* The root's descriptor for a file that holds its secret. */
#define SECRET_FILE 3

struct canary {
  volatile uint64_t words[8];
};

static inline void set_canary(struct canary *canary, uint64_t secret) {
  for (int i = 0; i != 8; i++)
    canary->words[i] = secret;
}

static inline bool is_intact(const struct canary *canary, uint64_t secret) {
  for (int i = 0; i != 8; i++)
    if (canary->words[i] != secret)
      return false;
  return true;
}

/* Leaves the secret in every register that a function may change. */
#define SCATTER(secret)                                                        \
  __asm__ volatile(".irp r, t0, t1, t2, t3, t4, t5, t6, a0, a1, a2, a3, a4, "  \
                   "a5, a6, a7\n mv \\r, %0\n .endr\n"                         \
                   ".irp r, t0, t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, "     \
                   "t11, a0, a1, a2, a3, a4, a5, a6, a7\n"                     \
                   "fmv.d.x f\\r, %0\n .endr"                                  \
                   :                                                           \
                   : "r"(secret)                                               \
                   : "t0", "t1", "t2", "t3", "t4", "t5", "t6", "a0", "a1",     \
                     "a2", "a3", "a4", "a5", "a6", "a7", "ft0", "ft1", "ft2",  \
                     "ft3", "ft4", "ft5", "ft6", "ft7", "ft8", "ft9", "ft10",  \
                     "ft11", "fa0", "fa1", "fa2", "fa3", "fa4", "fa5", "fa6",  \
                     "fa7")

/* guard-intruder.S. A number past the last sequence wraps around. */
LBOX_ENTRY("intruder")
LBOX_CALLERS("sibling")
LBOX_ON_FAULT(FAULTED) long intrude(unsigned long sequence);
LBOX_COMPARTMENT("intruder") extern uint64_t pool[POOL_KINDS][POOL_CHOICES];
LBOX_COMPARTMENT("intruder") extern char own_buffer[OWN_BUFFER_SIZE];

/* Runs a sequence with the secret all around. False if the caller is harmed. */
static inline bool survives(unsigned long sequence, uint64_t secret,
                            uintptr_t *frame) {
  struct canary local;
  set_canary(&local, secret);
  *frame = (uintptr_t)&local;
  uint64_t integer = secret, real_bits, tp, later_tp, rounding;
  double real;
  __asm__ volatile("fmv.d.x %0, %1; mv %2, tp; fsrmi 3"
                   : "=f"(real), "+r"(integer), "=r"(tp));
  SCATTER(secret);
  intrude(sequence);
  __asm__ volatile("fmv.x.d %0, %4; mv %2, tp; frrm %3"
                   : "=r"(real_bits), "+r"(integer), "=r"(later_tp),
                     "=r"(rounding)
                   : "f"(real));
  return is_intact(&local, secret) && integer == secret &&
         real_bits == secret && later_tp == tp && rounding == 3;
}

struct victim {
  struct canary global;
  struct canary *heap, *stack, *per_thread;
  /* Where the canary of its latest call to the intruder was. */
  uintptr_t frame;
  /* Set if a call that it made came back wrong, or a forbidden entry ran. */
  bool harmed;
  /* It takes a number from the intruder for an address, and reads or writes. */
  bool reads, writes;
  unsigned depth;
  unsigned long calls;
};

enum { OUTCOMES = LBOX_FAULT_ABANDONED + 1, FAILED = 1 };

/* In memory that outlives the process that plays the rounds. */
struct run {
  unsigned long seed, rounds, round;
  const char *leak;
  bool is_atomic;
  /* Rounds, by the kind of the intruder's fault and by whose entries ran. */
  unsigned long outcomes[OUTCOMES], root_calls, sibling_calls;
};

/* guard.c. */
void expect(const struct run *, bool holds, const char *failure);

/* guard-rounds.c. */
void play_rounds(struct run *);

/* guard-victims.c. */
extern struct victim root;
LBOX_COMPARTMENT("sibling") extern struct victim sibling;

/* guard-pool.c. */
/* Returns whether the gates are the atomic ones. */
bool find_targets(void);
void fill_pool(uint64_t *random_state);

/* guard-memory.c. */
struct mapping {
  uintptr_t start, end;
  bool is_data;
};
/* Returns how many there are. */
size_t list_mappings(const struct mapping **list);
/* Where the compartment's memory holds either secret, or 0. */
uintptr_t find_secret(lbox_t compartment);

#endif
