// A fault is a SIGSEGV with its own code and both labels.
// RUN: %compile
// RUN: %run %t
#include "harness.h"

static void expect_label_fault(const char *stub, char *address) {
  struct outcome end = attempt(code(A, stub), address, 1);
  EXPECT(end.signal, SIGSEGV);
  EXPECT(end.code, LBOX_SEGV_LABEL);
  EXPECT(end.address, address);
  EXPECT(end.actor, A);
  EXPECT(end.page, B);
  EXPECT(end.state, STATE(A, A, 0));
}

static void label_faults(void) {
  char *page = map(PAGE, B);
  unsigned char resident;

  // The report is the same whether or not the page is there, or writable.
  expect_label_fault(stub_load, page + 8);
  expect_label_fault(stub_store, page + 8);
  EXPECT(mincore(page, PAGE, &resident), 0);
  EXPECT(resident, false);

  page[8] = 5;
  expect_label_fault(stub_load, page + 8);
  expect_label_fault(stub_store, page + 8);
  expect_label_fault(stub_amo, page + 8);
  EXPECT(mprotect(page, PAGE, PROT_READ), 0);
  expect_label_fault(stub_store, page + 8);
  EXPECT(page[8], 5);

  // Other faults keep their codes.
  EXPECT(attempt(code(B, stub_store), page, 0).code, SEGV_ACCERR);
  EXPECT(attempt(code(A, stub_load), NULL, 0).code, SEGV_MAPERR);
}

static void landing_fault(void) {
  char stack[4 * PAGE], *target = code(B, stub_plain);
  struct outcome end =
      attempt(code(A, stub_call), target, (long)(stack + sizeof stack));
  EXPECT(end.signal, SIGSEGV);
  EXPECT(end.code, LBOX_SEGV_LANDING);
  EXPECT(end.address, target);
  EXPECT(end.actor, A);
  EXPECT(end.page, B);
  EXPECT(end.state, STATE(A, A, 1));
}

static void sensitive_instruction(void) {
  struct outcome end = attempt(code(A, stub_ecall), NULL, 0);
  EXPECT(end.signal, SIGILL);
  EXPECT(end.code, ILL_ILLOPC);
  EXPECT(end.address, code(A, stub_ecall));
  EXPECT(end.instruction, 0x73);
  EXPECT(end.state, STATE(A, A, 0));
}

static void fault_while_ignored(void) {
  long of_root = 0;
  signal(SIGSEGV, SIG_IGN);
  enter((long)&of_root, 0, code(A, stub_load));
}

int main(void) {
  label_faults();
  landing_fault();
  sensitive_instruction();
  EXPECT(in_child(fault_while_ignored), -SIGSEGV);
}
