// A gate admits one caller, whoever else knows its address.
// RUN: %compile
// RUN: %run-both
#include "harness.h"

LBOX_CALLBACK("peer") void root_for_peer(void) { root_trespass(); }
LBOX_ENTRY("peer") void peer_for_root(void) { peer_trespass(); }
LBOX_ENTRY("peer") LBOX_CALLERS("third") void peer_for_third(void) {
  peer_trespass();
}
LBOX_ENTRY("third") void third_calls_peer(void) { peer_for_third(); }

static struct extent gate;

static void call(void) { box_calls(gate.start); }

// The call would be made with peer's label.
static void call_system_gate(void) {
  box_sent[A0] = (long)&peer_canary;
  box_sent[A1] = sizeof peer_canary;
  box_sent[A6] = SYS_getrandom;
  call();
}

static void lift_admission(void) { lift_refusals(gate, LBOX_REFUSED_CALLER); }

static void attempt_gate(const char *caller, const char *owner,
                         const char *name, void (*scenario)(void)) {
  gate = find_gate(caller, owner, name);
  attempt(name, scenario, REPORT("gate fault", "does not admit it"),
          lift_admission);
}

void attempts(void) {
  attempt_gate("peer", "root", "root_for_peer", call);
  attempt_gate("root", "peer", "peer_for_root", call);
  attempt_gate("third", "peer", "peer_for_third", call);
  attempt_gate("peer", "root", "__lbox_system_call", call_system_gate);
}
