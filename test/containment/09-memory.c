// box can neither read nor write any kind of memory of the root's or peer's.
// RUN: %compile
// RUN: %run-both
#include "harness.h"

enum kind { CODE, CONSTANT, VARIABLE, HEAP, STACK, TLS, GOT, COPY, KINDS };
static const char *const kind_names[] = {
    "code", "constant", "variable", "heap", "stack", "TLS", "GOT", "argument"};

static void (*volatile attack)(uintptr_t);
static enum kind kind;

LBOX_CALLBACK("peer") void expose(uintptr_t address) {
  address &= -sizeof(long);
  watch((long *)address, 1);
  attack(address);
  finish();
}

#define EXPOSE_OWN(side)                                                       \
  static const long constant = SECRET;                                         \
  static _Thread_local long local = SECRET;                                    \
  volatile long automatic = SECRET, *allocated = malloc(sizeof *allocated);    \
  *allocated = SECRET;                                                         \
  uintptr_t got;                                                               \
  __asm__("1: auipc %0, %%got_pcrel_hi(" #side "_canary)\n"                    \
          "addi %0, %0, %%pcrel_lo(1b)"                                        \
          : "=r"(got));                                                        \
  const volatile void *places[] = {                                            \
      [CODE] = side##_trespass,    [CONSTANT] = &constant,                     \
      [VARIABLE] = &side##_canary, [HEAP] = allocated,                         \
      [STACK] = &automatic,        [TLS] = &local,                             \
      [GOT] = (void *)got,         [COPY] = copy};                             \
  expose((uintptr_t)places[which])

LBOX_CALLBACK("peer")
void root_exposes(int which, const long *copy LBOX_IN(1)) { EXPOSE_OWN(root); }

LBOX_ENTRY("peer") void peer_exposes(int which, const long *copy LBOX_IN(1)) {
  EXPOSE_OWN(peer);
}

// By way of peer, so that the root too has a copied argument.
LBOX_ENTRY("peer") void peer_calls_root(int which) {
  root_exposes(which, &(long){SECRET});
}

static void of_root(void) { peer_calls_root(kind); }
static void of_peer(void) { peer_exposes(kind, &(long){SECRET}); }
static void of_arguments(void) { expose((uintptr_t)program_invocation_name); }
static void of_environment(void) { expose((uintptr_t)environ[0]); }

// Code and constants need their write protection lifted too. peer's code is
// the last of them.
static void lift_protection(void) {
  lift_labels();
  for (uintptr_t page = find_code("peer").end; page -= PAGE;)
    mprotect((void *)page, PAGE, PROT_READ | PROT_WRITE | PROT_EXEC);
}

#define FAULT_IN(side) REPORT("label fault", "of compartment '" side "'")

static void attempt_each_place(void (*entry)(uintptr_t), void (*lift)(void)) {
  attack = entry;
  for (kind = 0; kind != KINDS; kind++) {
    printf("%s\n", kind_names[kind]);
    attempt("the root's", of_root, FAULT_IN("root"), lift);
    attempt("peer's", of_peer, FAULT_IN("peer"), lift);
  }
  attempt("argv", of_arguments, FAULT_IN("root"), lift);
  attempt("the environment", of_environment, FAULT_IN("root"), lift);
}

void attempts(void) {
  attempt_each_place(box_reads, lift_labels);
  attempt_each_place(box_writes, lift_protection);
}
