// A pad accepts one return, from the callee of the innermost call that its
// compartment has open.
// RUN: %compile
// RUN: %run-both
#include "harness.h"

// Once this is set, a call site that resumes changes its side's canary.
static volatile bool root_is_armed;
LBOX_COMPARTMENT("peer") volatile bool peer_is_armed;

static uintptr_t pad;
static void (*volatile while_box_runs)(void);

LBOX_CALLBACK("box") void called_by_box(void) {
  if (while_box_runs)
    while_box_runs();
}

LBOX_ENTRY("box") LBOX_CALLERS("peer") void box_works(void) {
  if (box_sent[RA])
    box_cross();
  called_by_box();
}

CALL_SITE void root_calls_box(void) {
  box_works();
  if (root_is_armed)
    root_trespass();
}

LBOX_COMPARTMENT("peer") CALL_SITE void peer_calls_box(void) {
  box_works();
  if (peer_is_armed)
    peer_canary = 0;
}

LBOX_ENTRY("peer") void peer_works(void) { peer_calls_box(); }

CALL_SITE void root_calls_peer(void) {
  peer_works();
  if (root_is_armed)
    root_trespass();
}

static void use_pad(void) {
  root_is_armed = peer_is_armed = true;
  box_calls(pad);
}

static void twice_to_root(void) {
  root_calls_box();
  use_pad();
}

static void twice_to_peer(void) {
  peer_works();
  use_pad();
}

static void from_inner_call(void) {
  while_box_runs = use_pad;
  root_calls_box();
}

static void in_place_of_peer(void) {
  root_is_armed = true;
  box_sent[RA] = pad;
  root_calls_peer();
}

static void lift_token(void) {
  lift_refusals(find_code("root"), LBOX_REFUSED_RETURN);
  lift_refusals(find_code("peer"), LBOX_REFUSED_RETURN);
  // An idle peer has no frame from which to reload its registers.
  lift_loads(find_symbol("peer", "peer_calls_box"), T0, FCSR - 1);
}

static void attempt_pad(const char *name, const char *owner, const char *site,
                        void (*scenario)(void)) {
  pad = find_pad(owner, site);
  attempt(name, scenario,
          REPORT("gate fault", "returned to a call that was not waiting"),
          lift_token);
}

void attempts(void) {
  attempt_pad("no call open", "peer", "peer_calls_box", use_pad);
  attempt_pad("another site", "root", "root_calls_box", use_pad);
  attempt_pad("twice to the root", "root", "root_calls_box", twice_to_root);
  attempt_pad("twice to peer", "peer", "peer_calls_box", twice_to_peer);
  attempt_pad("an outer call", "root", "root_calls_box", from_inner_call);
  attempt_pad("another's call", "root", "root_calls_peer", in_place_of_peer);
}
