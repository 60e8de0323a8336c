// A handle from lbox_make_handle lasts until it is dropped or its compartment
// is reset. To use one that has ended is the compartment's fault.
// RUN: %passes %boxed -O0 %s
// RUN: %passes %boxed -O2 %s
// RUN: %passes %boxed -O2 -flto %threaded %s
#include "recovery.h"
#include "usage.h"

LBOX_CALLBACK("a", "b") int load(int *context LBOX_HANDLE) { return *context; }

LBOX_COMPARTMENT("a") static void *kept;
LBOX_ENTRY("a") void keep(void *handle) { kept = handle; }
LBOX_ENTRY("a") void keep_parameter(int *context LBOX_HANDLE) {
  kept = context;
}
LBOX_ENTRY("a") LBOX_ON_FAULT(-1) int use(void) { return load(kept); }
LBOX_ENTRY("a") LBOX_ON_FAULT(-1) int use_during(int *context LBOX_HANDLE) {
  return load(context) + load(kept);
}
LBOX_ENTRY("a") LBOX_ON_FAULT(-1) int look_into(int *context LBOX_HANDLE) {
  return *context;
}
LBOX_ENTRY("b") LBOX_ON_FAULT(-1) int use_in_b(void *handle) {
  return load(handle);
}

LBOX_ENTRY("a") LBOX_ON_FAULT(-1) int use_own_pointer(void) {
  return load(&(int){5});
}

static int first = 1, second = 20;

static void until_dropped(lbox_t a) {
  void *handle = lbox_make_handle(a, &first);
  CHECK(handle && handle != &first);
  EXPECT(lbox_open_handle(a, handle), &first);
  keep(handle);
  EXPECT(use(), 1);
  EXPECT(use_during(&second), 21);
  EXPECT(use(), 1);

  lbox_drop_handle(a, handle);
  EXPECT(lbox_open_handle(a, handle), NULL);
  void *next = lbox_make_handle(a, &second);
  EXPECT(lbox_open_handle(a, handle), NULL);
  lbox_drop_handle(a, handle);
  EXPECT(lbox_open_handle(a, next), &second);
  EXPECT(use(), -1);
  RECOVER("a", LBOX_FAULT_VALUE);
}

static void until_reset(lbox_t a, lbox_t b) {
  void *handle = lbox_make_handle(a, &first);
  void *other = lbox_make_handle(b, &second);
  EXPECT(lbox_reset(a), 0);
  lbox_make_handle(a, &second);
  EXPECT(lbox_open_handle(a, handle), NULL);
  EXPECT(use_in_b(other), 20);
  keep(handle);
  EXPECT(use(), -1);
  RECOVER("a", LBOX_FAULT_VALUE);
}

static void until_return(void) {
  keep_parameter(&first);
  EXPECT(use(), -1);
  RECOVER("a", LBOX_FAULT_VALUE);
  keep_parameter(&first);
  EXPECT(use_during(&second), -1);
  RECOVER("a", LBOX_FAULT_VALUE);
}

static void misuse(lbox_t a, lbox_t b) {
  void *handle = lbox_make_handle(a, &first);
  EXPECT(lbox_open_handle(b, handle), NULL);
  EXPECT(lbox_open_handle(a, &first), NULL);
  EXPECT(lbox_open_handle(a, NULL), NULL);
  EXPECT(use_in_b(handle), -1);
  RECOVER("b", LBOX_FAULT_VALUE);
  // The root takes only what it gave.
  EXPECT(use_own_pointer(), -1);
  RECOVER("a", LBOX_FAULT_VALUE);
  EXPECT(look_into(&first), -1);
  RECOVER("a", LBOX_FAULT_MEMORY);
}

static void many(lbox_t a) {
  static int values[5000];
  static void *handles[COUNT(values)];
  for (size_t i = 0; i != COUNT(values); i++)
    handles[i] = lbox_make_handle(a, &values[i]);
  for (size_t i = 0; i != COUNT(values); i++) {
    EXPECT(lbox_open_handle(a, handles[i]), &values[i]);
    lbox_drop_handle(a, handles[i]);
  }
  struct usage before = measure_usage();
  for (int i = 0; i != 200000; i++) {
    void *handle = lbox_make_handle(a, &first);
    CHECK(handle);
    lbox_drop_handle(a, handle);
  }
  expect_no_growth(before);
}

int main(void) {
  lbox_t a = lbox_find("a"), b = lbox_find("b");
  until_dropped(a);
  until_reset(a, b);
  until_return();
  misuse(a, b);
  many(a);
}
