// Encodes and decodes the few instructions that the tests care about.
#ifndef LBOX_TEST_CONTAINMENT_INSTRUCTIONS_H
#define LBOX_TEST_CONTAINMENT_INSTRUCTIONS_H

#include <stdbool.h>
#include <stdint.h>

#define NOP 0x00000013
#define RET 0x00008067
#define ECALL 0x00000073
#define CALL(base) (0x000000e7 | (base) << 15)
#define LOAD(to, base) (0x00003003 | (to) << 7 | (base) << 15)
#define STORE_ZERO(base) (0x00003023 | (base) << 15)
#define ADDI(to, from, value) (0x13 | (to) << 7 | (from) << 15 | (value) << 20)
uint32_t jump(uintptr_t from, uintptr_t to);

uint32_t instruction_at(uintptr_t pc);
uintptr_t next_instruction(uintptr_t pc);
bool is_landing(uint32_t instruction);

enum flow_kind { FLOW_ON, FLOW_BRANCH, FLOW_JUMP, FLOW_CALL, FLOW_INDIRECT };
struct flow {
  enum flow_kind kind;
  uintptr_t target;
};
struct flow flow_at(uintptr_t pc);

#endif
