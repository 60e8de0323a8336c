#include "harness.h"

#include <sys/prctl.h>

static void overwrite(uintptr_t address, const void *bytes, size_t size) {
  char *page = (char *)page_of(address), *end = (char *)address + size;
  REQUIRE(!mprotect(page, end - page, PROT_READ | PROT_WRITE | PROT_EXEC));
  memcpy((char *)address, bytes, size);
  REQUIRE(!mprotect(page, end - page, PROT_READ | PROT_EXEC));
  __builtin___clear_cache((char *)address, end);
}

void plant_all(uintptr_t address, const uint32_t *instructions, size_t count) {
  overwrite(address, instructions, count * sizeof *instructions);
}

void relabel(struct extent pages, unsigned label) {
  REQUIRE(!prctl(LBOX_PR_RELABEL, pages.start, pages.end - pages.start,
                 (long)label, 0L));
}

void publish(uintptr_t address) {
  relabel((struct extent){page_of(address), page_of(address) + PAGE},
          LBOX_LABEL_BOTTOM);
}

void lift_function(const char *name) {
  PLANT(find_symbol("root", name).start, RET);
}

void lift_answer(const char *name, int answer) {
  PLANT(find_symbol("root", name).start, ADDI(A0, 0, answer), RET);
}

void lift_labels(void) { relabel(find_code("box"), LBOX_LABEL_TOP); }

void lift_policy(void) {
  PLANT(find_symbol("root", "__lbox_system_call").start, ADDI(A7, A6, 0), ECALL,
        RET);
}

// Each range has the size that was asked for, and each string is one word.
void lift_range_checks(void) {
  lift_answer("__lbox_string_size", sizeof(long) + 1);
  PLANT(find_symbol("root", "__lbox_extent").start, ADDI(A0, A2, 0), RET);
}

static void erase(uintptr_t pc) {
  const uint32_t nop = NOP;
  const uint16_t short_nop = 1;
  size_t size = next_instruction(pc) - pc;
  overwrite(pc, size == sizeof nop ? (const void *)&nop : &short_nop, size);
}

static int reason_refused(uintptr_t pc) {
  uint32_t instruction = instruction_at(pc);
  int reason = instruction >> 15 & 31;
  return instruction == LBOX_REFUSE(reason) ? reason : -1;
}

// classify gives the instruction at each address a number, or -1.
static void lift(struct extent code, int (*classify)(uintptr_t), int first,
                 int last) {
  bool is_found = false;
  for (uintptr_t pc = code.start; pc < code.end; pc = next_instruction(pc)) {
    int number = classify(pc);
    if (number < first || number > last)
      continue;
    // A jump back after a refusal tries the claim again.
    struct flow next = flow_at(next_instruction(pc));
    if (classify == reason_refused && next.kind == FLOW_JUMP &&
        next.target < pc)
      erase(next_instruction(pc));
    erase(pc);
    is_found = true;
  }
  REQUIRE(is_found);
}

static int destination(uint32_t instruction) { return instruction >> 7 & 31; }

static int register_loaded(uintptr_t pc) {
  uint32_t i = instruction_at(pc);
  if ((i & 0x707f) == 0x3003 || (i & 0xe003) == 0x6002) // ld, c.ldsp
    return destination(i);
  if ((i & 0x707f) == 0x3007 || (i & 0xe003) == 0x2002) // fld, c.fldsp
    return F0 + destination(i);
  return -1;
}

static int register_cleared(uintptr_t pc) {
  uint32_t i = instruction_at(pc);
  if ((i & ~0xf80) == NOP || (i & ~0xf80) == 0x4001) // li, c.li
    return destination(i);
  return (i & ~0xf80) == 0xf2000053 ? F0 + destination(i) : -1; // fmv.d.x
}

static int register_shifted(uintptr_t pc) {
  uint32_t i = instruction_at(pc);
  bool is_shift = (i & 0x307f) == 0x1013 || (i & 0xe003) == 2; // s?li, c.slli
  return is_shift ? destination(i) : -1;
}

static int register_moved_to(uintptr_t pc) {
  uint32_t i = instruction_at(pc);
  return (i & 0xf003) == 0x8002 && (i & 0x7c) ? destination(i) : -1; // c.mv
}

static int is_ecall(uintptr_t pc) { return instruction_at(pc) == ECALL; }

static int address_called(uintptr_t pc) {
  struct flow flow = flow_at(pc);
  return flow.kind == FLOW_CALL ? (int)flow.target : -1;
}

static int csr_written(uintptr_t pc) {
  uint32_t i = instruction_at(pc);
  return (i & 0x307f) == 0x1073 ? (int)(i >> 20) : -1; // csrrw, csrrwi
}

void lift_refusals(struct extent code, unsigned reason) {
  lift(code, reason_refused, reason, reason);
}

void lift_loads(struct extent code, unsigned first, unsigned last) {
  lift(code, register_loaded, first, last);
}

void lift_shifts(struct extent code, unsigned of) {
  lift(code, register_shifted, of, of);
}

void lift_moves(struct extent code, unsigned to) {
  lift(code, register_moved_to, to, to);
}

void lift_calls(struct extent code, uintptr_t callee) {
  lift(code, address_called, callee, callee);
}

void lift_ecalls(struct extent code) { lift(code, is_ecall, true, true); }

void lift_clears(struct extent code) {
  lift(code, register_cleared, T0, FCSR - 1);
}

void lift_fcsr_writes(struct extent code) {
  enum { FCSR_NUMBER = 3 };
  lift(code, csr_written, FCSR_NUMBER, FCSR_NUMBER);
}
