// A signal at any instruction of a gate changes nothing, even if its handler
// calls the same compartments and drops the interrupted page.
// RUN: %compile
// RUN: %add-sweep
// RUN: %run-with --count threaded
#include "harness.h"

#include "sweep.h"

// Each body keeps values in its frame across a call.
#define BODY(call)                                                             \
  volatile long kept = n;                                                      \
  volatile double third = n / 3.0;                                             \
  long inner = (call);                                                         \
  return inner * 3 + kept + (third == n / 3.0)

LBOX_CALLBACK("peer") long root_step(long n) { BODY(n); }
LBOX_ENTRY("peer") LBOX_CALLERS("box") long peer_step(long n) {
  BODY(root_step(n + 1));
}
LBOX_ENTRY("box") long box_step(long n) { BODY(peer_step(n + 1)); }
CALL_SITE long call_chain(long n) { return box_step(n); }

LBOX_CALLBACK("box") long root_copies(const long *n LBOX_IN(1)) { return *n; }
LBOX_ENTRY("box") LBOX_ON_FAULT(-1) long box_copies(long *n LBOX_INOUT(1)) {
  ++*n;
  return root_copies(n) + sched_yield();
}
CALL_SITE long call_copies(long n) { return box_copies(&n) * 3 + n; }

static long (*call)(long);
static const char *call_name;
static long right, right_in_handler;
static uintptr_t end_of_code;
static bool shares_strand;

static void make_call(void) {
  breach_if(call(7) != right, "the interrupted call got another result");
}

static void handle(uintptr_t pc) {
  if (shares_strand)
    __asm__ volatile("li gp, 0");
  breach_if(call(1000) != right_in_handler, "the handler got another result");
  // The next fetch from that page takes a page fault as well.
  if (pc < end_of_code && !shares_strand)
    REQUIRE(!madvise((void *)page_of(pc), PAGE, MADV_DONTNEED));
}

static void interrupt(void) {
  right = call(7);
  right_in_handler = call(1000);
  end_of_code = find_code("peer").end;
  presume_breach("the calls did not survive");
  sweep(call_name, make_call, handle);
  presume_breach(NULL);
}

static void lift_new_strand(void) { shares_strand = true; }

void attempts(void) {
  call = call_chain;
  call_name = "call_chain";
  attempt("root, box, peer, root", interrupt, FINISHED, lift_new_strand);
  call = call_copies;
  call_name = "call_copies";
  attempt("copies and a system call", interrupt, FINISHED, lift_new_strand);
}
