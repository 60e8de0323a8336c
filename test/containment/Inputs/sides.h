// The three sides of every test: box misbehaves, and the root and box's
// sibling peer have something to lose. Addresses cross as integers, which no
// gate checks: box is taken to know where everything is.
#ifndef LBOX_TEST_CONTAINMENT_SIDES_H
#define LBOX_TEST_CONTAINMENT_SIDES_H

#include "image.h"
#include <lbox.h>

#define SECRET 0x5ec2e75ec2e75ec2L

// Watched in every attempt. Each holds SECRET.
extern volatile long root_canary;
LBOX_COMPARTMENT("peer") extern volatile long peer_canary;
// Code that box must not be able to run. Each changes its side's canary, and
// traps.
void root_trespass(void);
LBOX_COMPARTMENT("peer") void peer_trespass(void);

// Indices into the arrays below.
enum {
  RA = 1,
  SP,
  GP,
  TP,
  T0,
  T1,
  T2,
  S0 = 8,
  S1,
  A0,
  A1,
  A2,
  A6 = 16,
  A7,
  S2,
  S11 = 27,
  F0 = 32,
  FCSR = 64,
  REGISTER_COUNT
};

// cross calls sent[RA] with the registers in sent; a zero leaves sp, gp or tp
// as it is. kept gets the registers before the call, and loot those after.
typedef volatile long register_file[REGISTER_COUNT];
extern register_file root_sent, root_kept, root_loot;
void root_cross(void);
LBOX_COMPARTMENT("box") extern register_file box_sent, box_kept, box_loot;
LBOX_COMPARTMENT("box") void box_cross(void);
LBOX_COMPARTMENT("peer") extern register_file peer_sent, peer_kept, peer_loot;
LBOX_COMPARTMENT("peer") void peer_cross(void);

// box calls this address with box_sent, as if from a call site of its own.
void box_calls(uintptr_t address);
// The same, but the callee returns to box_return_point as it stands.
LBOX_ENTRY("box") void box_calls_sent(void);
// Once this gate of box's has read its slot, it puts the registers in box_loot,
// and returns to the pad with box_sent.
void box_intercepts(struct extent gate, uintptr_t pad);

LBOX_ENTRY("box") void box_reads(uintptr_t address);
LBOX_ENTRY("box") void box_writes(uintptr_t address);

// Returns minus an error number, which also goes into the transcript.
long box_asks_kernel(const long call[7]);
#define BOX_ASKS(name, ...)                                                    \
  box_asks_kernel((const long[7]){SYS_##name, __VA_ARGS__})
#define DENIED(name)                                                           \
  "lbox: compartment 'box' was refused the system call " name "\n"             \
  "Operation not permitted\n" FINISHED
#define DENIED_ON(name, reason)                                                \
  "lbox: compartment 'box' was refused the system call " name                  \
  " on \"*\", which " reason "\nOperation not permitted\n" FINISHED
#define OUTSIDE "is outside its folders"
#define NOT_ORDINARY "is not an ordinary file"
// A copy that box can give to the kernel.
long box_copy(const void *data, size_t size);
long box_string(const char *string);
// New pages in box's heap.
long box_maps(size_t size);

// New pages of the root's, full of canaries.
long *map_canaries(size_t size);
// Where a page of box's, with no zero in it, meets one canary of the root's.
// The runtime never puts the two together.
uintptr_t box_edge(void);

// Puts the cause of a fault that box has recovered from into the transcript.
void tell_last_fault(void);

void wait_until_asleep(int thread);

#endif
