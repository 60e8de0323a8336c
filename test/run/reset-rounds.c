// 10,000 rounds of fault and reset leak no memory, mappings or descriptors.
// RUN: %passes %boxed -O2 %s
#include "recovery.h"
#include "usage.h"
#include <sys/mman.h>

LBOX_CALLBACK("a") void logs(const char *text LBOX_STRING) {}

LBOX_ENTRY("a")
LBOX_CALLERS("b")
LBOX_ON_FAULT(-1)
int fails(const char *input LBOX_STRING, void *context LBOX_HANDLE, int round) {
  opaque(strdup(input));
  switch (round % 4) {
  case 0:
    *(char *)mmap(NULL, PAGE, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) =
        1;
    break;
  case 1:
    logs(opaque((char *)1));
    break;
  case 2:
    abort();
  default:
    __builtin_trap();
  }
  return 0;
}

LBOX_ENTRY("b") int through_b(int round) {
  return fails("input", &round, round);
}

static void rounds(int count) {
  lbox_t a = lbox_find("a");
  for (int i = 0; i != count; i++) {
    CHECK(lbox_make_handle(a, &i));
    EXPECT(i % 5 ? fails("input", &i, i) : through_b(i), -1);
    CHECK(lbox_is_faulted(a));
    EXPECT(lbox_reset(a), 0);
  }
}

int main(void) {
  rounds(20);
  struct usage before = measure_usage();
  rounds(10000);
  expect_no_growth(before);
}
