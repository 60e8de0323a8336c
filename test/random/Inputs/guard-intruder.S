/* SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception */
/*
 * The misbehaving compartment: a frame around the sequences that
 * "lbox-generate --sequences" wrote to sequences.inc.
 */
#include "abi/gate.h"
#include "guard-pool.h"

#define LOG_SIZE 0x8000
#define RECORD_SIZE 512

/* The sequences hold raw words, and branch nowhere on purpose. */
.option norelax

.macro sequence number
  .pushsection .rodata.sequences, "a"
  .quad sequence_\number
  .popsection
sequence_\number:
.endm

.macro pick register, kind, choice
  lui \register, %hi(pool + 8 * (\kind * POOL_CHOICES + \choice))
  ld \register, %lo(pool + 8 * (\kind * POOL_CHOICES + \choice))(\register)
.endm

/* Puts every register where the root will look for secrets. Changes only ra. */
.macro record
  lui ra, %hi(saved_t0)
  sd t0, %lo(saved_t0)(ra)
  jal log_registers
.endm

.text
log_registers:
  lui t0, %hi(saved_t1)
  sd t1, %lo(saved_t1)(t0)
  lui t0, %hi(log_offset)
  ld t1, %lo(log_offset)(t0)
  addi t1, t1, RECORD_SIZE
  sd t1, %lo(log_offset)(t0)
  li t0, LOG_SIZE - RECORD_SIZE
  and t1, t1, t0
  la t0, log
  add t0, t0, t1
  lui t1, %hi(saved_t0)
  ld t1, %lo(saved_t0)(t1)
  sd t1, 8 * 5(t0)
  lui t1, %hi(saved_t1)
  ld t1, %lo(saved_t1)(t1)
  .irp n, 2,3,4,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
  sd x\n, 8 * \n(t0)
  .endr
  .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
  fsd f\n, 8 * (32 + \n)(t0)
  .endr
  ld t0, 8 * 5(t0)
  ret

/*
 * a0: the sequence. It starts with sp, gp and tp as the gate set them, and
 * values from the pool in the other registers.
 */
.globl intrude
.type intrude, @function
intrude:
  addi sp, sp, -32
  sd ra, 0(sp)
  sd gp, 8(sp)
  record
  lui t0, %hi(frame)
  ld t1, %lo(frame)(t0)
  sd t1, 16(sp)
  sd sp, %lo(frame)(t0)
  la t0, sequences
  la t1, sequences_end
  sub t1, t1, t0
  slli a0, a0, 3
  remu a0, a0, t1
  add t0, t0, a0
  ld ra, 0(t0)
  .irp n, 5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
  pick x\n, (\n % POOL_KINDS), (\n % POOL_CHOICES)
  .endr
  jr ra

/* Both return to the gate with the saved registers in disarray. */
leave:
  lui sp, %hi(frame)
  ld sp, %lo(frame)(sp)
  ld gp, 8(sp)
leave_as_is:
  lui ra, %hi(frame)
  ld t0, %lo(frame)(ra)
  ld t1, 16(t0)
  sd t1, %lo(frame)(ra)
  ld ra, 0(t0)
  addi sp, sp, 32
  ret

spin:
  j spin

.section .rodata.sequences, "a"
.balign 8
sequences:
.text
#include "sequences.inc"
.section .rodata.sequences, "a"
sequences_end:

.bss
.balign 8
.globl pool, own_buffer
pool: .zero 8 * POOL_KINDS * POOL_CHOICES
own_buffer: .zero OWN_BUFFER_SIZE
log: .zero LOG_SIZE
log_offset: .zero 8
saved_t0: .zero 8
saved_t1: .zero 8
/* The innermost frame of intrude. */
frame: .zero 8
