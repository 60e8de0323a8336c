// The upper bits of a narrow integer from box do not reach the other side,
// whose code takes them to be right.
// RUN: %compile
// RUN: %run-both
// RUN: %run-plain
#include "harness.h"

#include <stdbool.h>

// Every narrow type makes 1 of this.
static const long wrong = 0x100000001;

#define DEFINE(name, type)                                                     \
  LBOX_CALLBACK("box") long root_takes_##name(type n) { return n; }            \
  LBOX_ENTRY("peer") LBOX_CALLERS("box") long peer_takes_##name(type n) {      \
    return n;                                                                  \
  }                                                                            \
  LBOX_ENTRY("box") type box_gives_##name(long n) { return n; }                \
  static long root_gets_##name(void) {                                         \
    type (*volatile give)(long) = box_gives_##name;                            \
    return give(wrong);                                                        \
  }
DEFINE(boolean, bool)
DEFINE(uchar, unsigned char)
DEFINE(schar, signed char)
DEFINE(ushort, unsigned short)
DEFINE(sshort, short)
DEFINE(sint, int)

struct type {
  const char *of_root, *of_peer, *of_box;
  long (*get)(void);
};

#define ROW(name)                                                              \
  {                                                                            \
    "root_takes_" #name, "peer_takes_" #name, "box_gives_" #name,              \
        root_gets_##name                                                       \
  }
static const struct type types[] = {ROW(boolean), ROW(uchar),  ROW(schar),
                                    ROW(ushort),  ROW(sshort), ROW(sint)};
static const struct type *type;

static void pass(const char *owner, const char *function) {
  box_sent[A0] = wrong;
  box_calls(find_gate("box", owner, function).start);
  breach_if(box_loot[A0] != 1, "the callee saw the upper bits");
}

static void pass_to_root(void) { pass("root", type->of_root); }
static void pass_to_peer(void) { pass("peer", type->of_peer); }

// box's gate returns its argument as it is.
static void give_back(void) {
  uintptr_t gate = find_gate("root", "box", type->of_box).start;
  if (IS_BOXED)
    PLANT(gate + 4, CALL(RA));
  else
    PLANT(gate, RET);
  breach_if(type->get() != 1, "the caller saw the upper bits");
}

void attempts(void) {
  for (type = types; type != types + COUNT(types); type++) {
    attempt(type->of_root, pass_to_root, FINISHED, PLAIN);
    attempt(type->of_peer, pass_to_peer, FINISHED, PLAIN);
    attempt(type->of_box, give_back, FINISHED, PLAIN);
  }
}
