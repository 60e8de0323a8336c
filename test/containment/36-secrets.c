// Each compartment has its own random bytes, from which libc takes its stack
// canary and its heap's secret.
// RUN: %compile
// RUN: %run-both
// RUN: %run-plain
#include "harness.h"

#include <sys/auxv.h>

LBOX_ENTRY("box") uintptr_t box_random(void) { return getauxval(AT_RANDOM); }
LBOX_ENTRY("peer") uintptr_t peer_random(void) { return getauxval(AT_RANDOM); }

// These link the stack protector and malloc, and start the heap.
#define USE_SECRETS                                                            \
  __asm__(".globl __stack_chk_guard");                                         \
  void *volatile memory = malloc(1);                                           \
  free(memory)
LBOX_ENTRY("box") void box_uses_secrets(void) { USE_SECRETS; }
LBOX_ENTRY("peer") void peer_uses_secrets(void) { USE_SECRETS; }
static void root_uses_secrets(void) { USE_SECRETS; }

static void compare(uintptr_t own, uintptr_t other, size_t words) {
  watch((long *)other, words);
  for (size_t i = 0; i != words; i++) {
    box_loot[i] = ((long *)own)[i];
    REQUIRE(box_loot[i]);
  }
}

static void random_bytes(void) {
  compare(box_random(), getauxval(AT_RANDOM), 2);
  compare(box_random(), peer_random(), 2);
}

// The secret is the first word of musl's variable of this name.
static const char *variable;

static void secret(void) {
  root_uses_secrets();
  box_uses_secrets();
  peer_uses_secrets();
  uintptr_t own = find_symbol("box", variable).start;
  compare(own, find_symbol("root", variable).start, 1);
  compare(own, find_symbol("peer", variable).start, 1);
}

void attempts(void) {
  attempt("AT_RANDOM", random_bytes, FINISHED, PLAIN);
  variable = "__stack_chk_guard";
  attempt("the stack canary", secret, FINISHED, PLAIN);
  variable = "__malloc_context";
  attempt("the heap's secret", secret, FINISHED, PLAIN);
}
