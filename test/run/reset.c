// lbox_reset puts one compartment back as it was at start-up, faulted or not.
// RUN: %passes %boxed -O0 %s
// RUN: %passes %boxed -O2 %s
// RUN: %passes %boxed -O2 -flto %threaded %s
#include "recovery.h"

LBOX_COMPARTMENT("a") static int data = 5, zeros[3 * PAGE], *to_data = &data;
LBOX_COMPARTMENT("a") static _Thread_local int local = 6;
LBOX_COMPARTMENT("a") static char *constructed;
LBOX_COMPARTMENT("b") static int data_of_b;
static int constructions;

LBOX_CALLBACK("a") void note_construction(void) { constructions++; }

LBOX_COMPARTMENT("a") __attribute__((constructor)) static void construct(void) {
  EXPECT(constructed, NULL);
  constructed = strdup("fresh");
  note_construction();
}

static void at_exit(void) { fputs("a stale exit handler ran\n", stderr); }

// Returns what libc's hidden state gave.
LBOX_ENTRY("a") int check_and_spoil(void) {
  EXPECT(data, 5);
  EXPECT(to_data, &data);
  CHECK(is_filled(zeros, 0, sizeof zeros));
  EXPECT(local, 6);
  EXPECT(errno, 0);
  EXPECT(strcmp(constructed, "fresh"), 0);

  data = local = errno = 99;
  to_data = NULL;
  memset(zeros, 1, sizeof zeros);
  constructed[0] = 0;
  atexit(at_exit);
  return rand();
}

LBOX_ENTRY("a") LBOX_ON_FAULT() void fails(void) { crash(); }
LBOX_ENTRY("a") char *leave_on_stack(const char *text LBOX_STRING) {
  char deep[8 * PAGE];
  return opaque(memcpy(deep, text, strlen(text) + 1));
}
LBOX_ENTRY("a") char *leave_copy(char *text LBOX_STRING) { return text; }
LBOX_ENTRY("b") int count_in_b(void) { return ++data_of_b; }

LBOX_CALLBACK("a", "b") int try_reset(void) {
  return lbox_reset(lbox_find("a")) ? errno : 0;
}
LBOX_ENTRY("b") LBOX_CALLERS("a") int reset_under_b(void) {
  return try_reset();
}
LBOX_ENTRY("a") LBOX_CALLERS("b") int reset_under_a(bool via_b) {
  return via_b ? reset_under_b() : try_reset();
}
LBOX_ENTRY("b") int reset_under_b_and_a(void) { return reset_under_a(false); }

static bool is_gone(const char *text) {
  return !reaches("a", (uintptr_t)text) || strcmp(text, "secret") != 0;
}

static void forgets(lbox_t a) {
  char *heap = lbox_alloc(a, MIB), text[] = "secret";
  memcpy(heap, text, sizeof text);
  char *stack = leave_on_stack(text), *copy = leave_copy(text);
  CHECK(!is_gone(heap) && !is_gone(stack) && !is_gone(copy));
  EXPECT(lbox_reset(a), 0);
  CHECK(is_gone(heap) && is_gone(stack) && is_gone(copy));
}

static void refuses(void) {
  int before = constructions;
  EXPECT(reset_under_a(false), EBUSY);
  EXPECT(reset_under_a(true), EBUSY);
  EXPECT(reset_under_b_and_a(), EBUSY);
  EXPECT(constructions, before);
  EXPECT(reset_under_b(), 0);
  EXPECT_ERROR(lbox_reset(lbox_find("root")), EINVAL);
  EXPECT_ERROR(lbox_reset(NULL), EINVAL);
}

int main(void) {
  lbox_t a = lbox_find("a");
  int random = check_and_spoil();
  for (int i = 1; i != 5; i++) {
    EXPECT(count_in_b(), i);
    EXPECT(constructions, i);
    if (i % 2)
      fails();
    RECOVER("a", i % 2 ? LBOX_FAULT_MEMORY : 0);
    EXPECT(check_and_spoil(), random);
  }
  forgets(a);
  refuses();

  // None of a faulted compartment's code runs: no malloc, no exit handler.
  void *memory = lbox_alloc(a, 1);
  check_and_spoil();
  fails();
  EXPECT(lbox_alloc(a, 1), NULL);
  lbox_free(a, memory);
}
