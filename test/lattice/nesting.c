// A parent reads its children, to any depth, and they cannot read it or each
// other. A fault or a reset of a parent takes them along.
// POLICY: compartments:
// POLICY:   top: {contains: [left, right]}
// POLICY:   left: {contains: [leaf]}
// RUN: %write-policy
// RUN: %passes %boxed -O2 %s %policy
// RUN: %passes %boxed -O0 %s %policy %threaded
// RUN: not %boxed %s -o %t 2>&1 | FileCheck %s
// CHECK: 'leaf_word' in compartment 'leaf' is out of reach of compartment 'top'; {{.*}}nest them in a policy
#include "probe.h"
#include "recovery.h"

#define BOX(name)                                                              \
  LBOX_COMPARTMENT(#name) int name##_word = 1;                                 \
  LBOX_ENTRY(#name) bool name##_reads(uintptr_t at) { return can_read(at); }   \
  LBOX_ENTRY(#name) LBOX_ON_FAULT() void name##_crashes(void) { crash(); }     \
  LBOX_ENTRY(#name) uintptr_t name##_stack(void) {                             \
    return (uintptr_t)__builtin_frame_address(0) - 8;                          \
  }
BOX(top)
BOX(left)
BOX(right)
BOX(leaf)
BOX(apart)

#define ROW(name, below)                                                       \
  {                                                                            \
#name, below, &name##_word, name##_reads, name##_stack                     \
  }
static const struct box {
  const char *name, *reached;
  int *word;
  bool (*reads)(uintptr_t);
  uintptr_t (*stack)(void);
} boxes[] = {ROW(top, "top left right leaf"), ROW(left, "left leaf"),
             ROW(right, "right"), ROW(leaf, "leaf"), ROW(apart, "apart")};

LBOX_SHARED("leaf", "apart") int note;
LBOX_SHARED("top", "right") int rights;

LBOX_ENTRY("leaf") LBOX_CALLERS("top") char *leaf_makes(void) {
  return strdup("made");
}
LBOX_CALLBACK("top") size_t measure(const char *text LBOX_STRING) {
  return strlen(text);
}

LBOX_ENTRY("top") size_t top_uses(void) {
  char *text = leaf_makes();
  text[3] = 0;
  return measure(text) + leaf_word++ + note + rights;
}

int main(void) {
  for (const struct box *a = boxes; a != boxes + COUNT(boxes); a++)
    for (const struct box *b = boxes; b != boxes + COUNT(boxes); b++) {
      const uintptr_t places[] = {(uintptr_t)b->word, b->stack(),
                                  (uintptr_t)lbox_alloc(lbox_find(b->name), 8)};
      for (size_t i = 0; i != COUNT(places); i++) {
        EXPECT(a->reads(places[i]), !!strstr(a->reached, b->name));
        EXPECT(reaches(a->name, places[i]), !!strstr(a->reached, b->name));
      }
    }
  CHECK(left_reads((uintptr_t)&note) && !right_reads((uintptr_t)&note));
  note = 10, rights = 100;
  EXPECT(top_uses(), 3 + 1 + 10 + 100);

  right_crashes();
  CHECK(!fault_of("top") && !fault_of("left"));
  RECOVER("right", LBOX_FAULT_MEMORY);
  CHECK(rights == 100 && leaf_word == 2);

  top_word = right_word = 5;
  left_crashes();
  EXPECT(fault_of("leaf"), LBOX_FAULT_ABANDONED);
  CHECK(!fault_of("top") && !fault_of("right"));
  RECOVER("left", LBOX_FAULT_MEMORY);
  CHECK(!fault_of("leaf") && leaf_word == 1 && top_word == 5 &&
        right_word == 5);

  EXPECT(lbox_reset(lbox_find("top")), 0);
  CHECK(top_word == 1 && right_word == 1 && note == 10);
  EXPECT(top_uses(), 3 + 1 + 10 + 100);
}
