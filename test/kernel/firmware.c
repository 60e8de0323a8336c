// What OpenSBI emulates or forwards is checked with the program's own label,
// even as the first instruction after a jump down.
// RUN: %compile
// RUN: %run %t
// RUN: %run %firmware-traps %t
#include "harness.h"

int main(void) {
  char *pages = map(2 * PAGE, A), *edge = pages + PAGE;
  memset(pages, 1, 2 * PAGE);
  EXPECT(relabel(edge, PAGE, B), 0);

  struct outcome end = attempt(code(A, stub_rdtime), NULL, 0);
  EXPECT(end.result.value > 0, true);
  EXPECT(end.result.label, A);

  end = attempt(code(A, stub_load), pages + 1, 0);
  EXPECT(end.result.value, 0x0101010101010101);
  EXPECT(end.result.label, A);

  const char *stubs[] = {stub_load, stub_store};
  for (int i = 0; i < 2; i++) {
    end = attempt(code(A, stubs[i]), edge - 4, 0);
    EXPECT(end.code, LBOX_SEGV_LABEL);
    EXPECT(end.address, edge);
    EXPECT(end.actor, A);
    EXPECT(end.page, B);
    EXPECT(end.state, STATE(A, A, 0));
    EXPECT(attempt(code(A, stubs[i]), edge + 1, 0).code, LBOX_SEGV_LABEL);
  }
  EXPECT(edge[0] + edge[1], 2);

  // The firmware meets a page fault of its own.
  char *untouched = map(PAGE, A);
  EXPECT(attempt(code(A, stub_store), untouched + 1, 7).result.label, A);
  EXPECT(untouched[1], 7);

  // The kernel's own misaligned accesses keep the label of the call.
  EXPECT(call_for(A, getcpu, pages + 1), 0);
  EXPECT(call_for(A, getcpu, edge + 1), -EFAULT);
  EXPECT(edge[1], 1);
}
