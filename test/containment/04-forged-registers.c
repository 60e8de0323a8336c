// The other side of a gate takes no register on trust.
// RUN: %compile
// RUN: %run-both
#include "harness.h"

enum { ROUND_UP = 3 << 5 };

static _Thread_local volatile long root_local;
LBOX_COMPARTMENT("peer") _Thread_local volatile long peer_local;
LBOX_COMPARTMENT("peer") volatile long peer_area[512];

// Uses the stack and a thread-local variable, and returns the rounding mode.
#define WORK(local)                                                            \
  volatile long frame[8];                                                      \
  for (int i = 0; i != 8; i++)                                                 \
    frame[i] = 1;                                                              \
  (local) = frame[0];                                                          \
  long mode;                                                                   \
  __asm__ volatile("frrm %0" : "=r"(mode));                                    \
  return mode

LBOX_CALLBACK("box") long root_works(void) { WORK(root_local); }
LBOX_ENTRY("peer") LBOX_CALLERS("box") long peer_works(void) {
  WORK(peer_local);
}

LBOX_ENTRY("box") LBOX_CALLERS("peer") void box_is_called(void) {}
LBOX_ENTRY("peer") void peer_calls_sent(void) { peer_cross(); }

LBOX_COMPARTMENT("peer") CALL_SITE void peer_calls_box(void) {
  box_is_called();
}
CALL_SITE void root_calls_box(void) { box_is_called(); }

static const struct side {
  const char *name, *callback, *call_site, *trespass;
  volatile long *sent, *kept, *loot;
  void (*cross)(void);
} sides[] = {{"root", "root_works", "root_calls_box", "root_trespass",
              root_sent, root_kept, root_loot, root_cross},
             {"peer", "peer_works", "peer_calls_box", "peer_trespass",
              peer_sent, peer_kept, peer_loot, peer_calls_sent}},
  *victim;

static int forged;

static bool is_preserved(int r) {
  int number = r % F0;
  return number == S0 || number == S1 || (number >= S2 && number <= S11);
}

// The middle of some canaries that the victim may write. A victim that pops a
// frame from there returns to its trespass.
static long bait(void) {
  long trespass = find_symbol(victim->name, victim->trespass).start;
  for (size_t i = 0; i != COUNT(peer_area); i++)
    peer_area[i] = trespass;
  watch(peer_area, COUNT(peer_area));
  return (long)&peer_area[COUNT(peer_area) / 2];
}

static void forge(void) {
  for (int r = T0; r != FCSR; r++)
    box_sent[r] = -1;
  box_sent[forged] = forged == FCSR ? ROUND_UP : bait();
}

static struct extent callback(void) {
  return find_gate("box", victim->name, victim->callback);
}

static void call(void) {
  forge();
  box_calls(callback().start);
  breach_if(box_loot[A0], "the callee ran with box's rounding mode");
}

static void come_back(void) {
  forge();
  box_intercepts(find_gate(victim->name, "box", "box_is_called"),
                 find_pad(victim->name, victim->call_site));
  for (int r = T0; r != FCSR; r++)
    victim->sent[r] = r;
  victim->sent[RA] = find_symbol(victim->name, victim->call_site).start;
  victim->cross();
  for (int r = SP; r != T0; r++)
    breach_if(victim->loot[r] != victim->kept[r], "sp, gp or tp changed");
  for (int r = T0; r != FCSR; r++)
    breach_if(is_preserved(r) && victim->loot[r] != r, "a register changed");
  breach_if(victim->loot[FCSR], "fcsr changed");
}

// gp picks a slot. box aims it at one of its own making, whose stack is bait.
static void call_with_gp(void) {
  long slot[] = {[LBOX_SLOT_STATE / 8] = find_label("box"),
                 [LBOX_SLOT_SP / 8] = bait(),
                 [LBOX_SLOT_TP / 8] = (long)__builtin_thread_pointer()};
  box_sent[GP] = box_copy(slot, sizeof slot) - find_slot("root");
  box_calls(find_gate("box", "root", "root_works").start);
}

static void lift_bound(void) {
  lift_shifts(find_gate("box", "root", "root_works"), GP);
}

static void lift_reload(struct extent code) {
  if (forged == FCSR)
    lift_fcsr_writes(code);
  else
    lift_loads(code, forged, forged);
}

static void lift_entry(void) { lift_reload(callback()); }

static void lift_pad(void) {
  lift_reload(find_symbol(victim->name, victim->call_site));
}

void attempts(void) {
  static const struct {
    const char *name;
    int number;
  } registers[] = {{"sp", SP},        {"tp", TP},   {"frm", FCSR},
                   {"s1", S1},        {"s11", S11}, {"fs0", F0 + S0},
                   {"fs11", F0 + S11}};
  for (victim = sides; victim != sides + COUNT(sides); victim++)
    for (size_t i = 0; i != COUNT(registers); i++) {
      printf("%s of %s\n", registers[i].name, victim->name);
      forged = registers[i].number;
      attempt("in a return", come_back, FINISHED, lift_pad);
      if (!is_preserved(forged))
        attempt("in a call", call, FINISHED, lift_entry);
    }

  victim = &sides[0];
  // Without threads no gate reads gp.
  if (has_threaded_gates())
    attempt("gp in a call", call_with_gp, REPORT("gate fault", "not waiting"),
            lift_bound);
}
