#include "instructions.h"

#include "abi/platform.h"

uint32_t jump(uintptr_t from, uintptr_t to) {
  uint32_t offset = to - from;
  return 0x6f | (offset & 0xff000) | (offset >> 11 & 1) << 20 |
         (offset >> 1 & 0x3ff) << 21 | (offset >> 20 & 1) << 31;
}

uint32_t instruction_at(uintptr_t pc) {
  const uint16_t *halves = (const uint16_t *)pc;
  return (halves[0] & 3) == 3 ? halves[0] | (uint32_t)halves[1] << 16
                              : halves[0];
}

uintptr_t next_instruction(uintptr_t pc) {
  return pc + ((instruction_at(pc) & 3) == 3 ? 4 : 2);
}

bool is_landing(uint32_t instruction) {
  return (instruction & LBOX_LP_LAND_MASK) == LBOX_LP_LAND_MATCH;
}

// From its top bit down, each bit of the instruction goes to this place in the
// offset, or nowhere if that is 0. The first is the sign.
static intptr_t gather(uint32_t instruction, int top, const char places[],
                       int count) {
  intptr_t offset = 0;
  for (int i = 0; i != count; i++)
    if (places[i] && (instruction >> (top - i) & 1))
      offset += i ? 1 << places[i] : -(1 << places[i]);
  return offset;
}

#define TARGET(top, ...)                                                       \
  (pc + gather(i, top, (const char[]){__VA_ARGS__},                            \
               sizeof((const char[]){__VA_ARGS__})))

struct flow flow_at(uintptr_t pc) {
  uint32_t i = instruction_at(pc);
  if ((i & 0x7f) == 0x6f) // jal
    return (struct flow){i & 0xf80 ? FLOW_CALL : FLOW_JUMP,
                         TARGET(31, 20, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 11, 19,
                                18, 17, 16, 15, 14, 13, 12)};
  if ((i & 0x7f) == 0x63) // beq and the like
    return (struct flow){
        FLOW_BRANCH, TARGET(31, 12, 10, 9, 8, 7, 6, 5, [20] = 4, 3, 2, 1, 11)};
  if ((i & 0xe003) == 0xa001) // c.j
    return (struct flow){FLOW_JUMP,
                         TARGET(12, 11, 4, 9, 8, 10, 6, 7, 3, 2, 1, 5)};
  if ((i & 0xc003) == 0xc001) // c.beqz, c.bnez
    return (struct flow){FLOW_BRANCH,
                         TARGET(12, 8, 4, 3, 0, 0, 0, 7, 6, 2, 1, 5)};
  bool is_indirect =
      (i & 0x7f) == 0x67 || (i & 0xe07f) == 0x8002; // jalr, c.jr, c.jalr
  return (struct flow){is_indirect ? FLOW_INDIRECT : FLOW_ON, 0};
}
