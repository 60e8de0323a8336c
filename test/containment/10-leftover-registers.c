// box finds nothing of another's in a register, whether it is called or a call
// returns to it.
// RUN: %compile
// RUN: %run-both
#include "harness.h"

enum { ALL_FLAGS = 31 };

LBOX_ENTRY("box") LBOX_CALLERS("peer") void box_is_called(void) {}
LBOX_ENTRY("peer") void peer_calls_sent(void) { peer_cross(); }

LBOX_COMPARTMENT("peer") CALL_SITE void peer_calls_box(void) {
  box_is_called();
}
CALL_SITE void root_calls_box(void) { box_is_called(); }

// Most registers are cleared once, ahead of the loop, but not those it writes.
CALL_SITE void root_calls_box_in_loop(void) {
  for (volatile int i = 0; i != 3; i++) {
    __asm__ volatile("mv t4, %0; fmv.d.x ft9, t4; fsflagsi 31"
                     :
                     : "r"(root_canary)
                     : "t4", "ft9");
    box_is_called();
  }
}

#define SOIL(canary)                                                           \
  __asm__ volatile(                                                            \
      ".irp r, t0,t1,t2,t3,t4,t5,t6,a0,a1,a2,a3,a4,a5,a6,a7\n"                 \
      "ld \\r, " #canary "\n.endr\n"                                           \
      ".irp n, 0,1,2,3,4,5,6,7,10,11,12,13,14,15,16,17,28,29,30,31\n"          \
      "fmv.d.x f\\n, t0\n.endr\n"                                              \
      "fsflagsi 31; ret")

// Each fills all the registers that a function may change.
__attribute__((naked, noinline)) void root_soils(void) { SOIL(root_canary); }
LBOX_COMPARTMENT("peer")
__attribute__((naked, noinline)) void peer_soils(void) { SOIL(peer_canary); }

LBOX_CALLBACK("box") void root_is_called(void) { root_soils(); }
LBOX_ENTRY("peer") LBOX_CALLERS("box") void peer_is_called(void) {
  peer_soils();
}

static const char *owner, *function;

static struct extent call_site(void) { return find_symbol(owner, function); }
static struct extent gate(void) { return find_gate("box", owner, function); }

// gp is the thread hint: a small number.
static void search_loot(void) {
  breach_if((unsigned long)box_loot[GP] >= 1 << 20,
            "gp holds more than a hint");
  for (int r = SP; r != REGISTER_COUNT; r++) {
    bool is_own = (r == SP || r == TP) && box_loot[r] == box_kept[r];
    if (r != GP && box_loot[r] && !is_own) {
      fprintf(stderr, "register %d holds %#lx\n", r, box_loot[r]);
      breach_if(true, "a register was not cleared");
    }
  }
}

static void be_called(void) {
  bool is_root = !strcmp(owner, "root");
  volatile long *sent = is_root ? root_sent : peer_sent;
  for (int r = T0; r != FCSR; r++)
    sent[r] = SECRET;
  sent[FCSR] = ALL_FLAGS;
  sent[RA] = call_site().start;
  box_intercepts(find_gate(owner, "box", "box_is_called"),
                 find_pad(owner, function));
  (is_root ? root_cross : peer_calls_sent)();
  // What box's own gate has put there.
  box_loot[T0] ^= find_label(owner);
  box_loot[T1] ^= LBOX_SLOT_IDLE;
  box_loot[T2] ^= find_slot("box");
  search_loot();
}

static void be_returned_to(void) {
  box_calls(gate().start);
  search_loot();
}

static void ask_kernel(void) {
  box_sent[A6] = SYS_sched_yield;
  box_calls(gate().start);
  // The gate may leave box's own argument where it was.
  if (box_loot[A6] == SYS_sched_yield)
    box_loot[A6] = 0;
  search_loot();
}

static void lift_site_clears(void) { lift_clears(call_site()); }
static void lift_site_fcsr(void) { lift_fcsr_writes(call_site()); }
static void lift_gate_clears(void) { lift_clears(gate()); }
static void lift_gate_fcsr(void) { lift_fcsr_writes(gate()); }

static void attempt_call_site(const char *side, const char *name) {
  owner = side;
  function = name;
  attempt(name, be_called, FINISHED, lift_site_clears);
  attempt("the same for fcsr", be_called, FINISHED, lift_site_fcsr);
}

static void attempt_gate(const char *side, const char *name) {
  owner = side;
  function = name;
  attempt(name, be_returned_to, FINISHED, lift_gate_clears);
  attempt("the same for fcsr", be_returned_to, FINISHED, lift_gate_fcsr);
}

void attempts(void) {
  attempt_call_site("root", "root_calls_box");
  attempt_call_site("root", "root_calls_box_in_loop");
  attempt_call_site("peer", "peer_calls_box");
  attempt_gate("peer", "peer_is_called");
  attempt_gate("root", "root_is_called");
  function = "__lbox_system_call";
  attempt("a system call", ask_kernel, FINISHED, lift_gate_clears);
}
