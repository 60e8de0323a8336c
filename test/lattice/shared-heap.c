// A shared heap passes data with no copy, and no member can turn its allocator
// against another.
// POLICY: shared-heaps:
// POLICY:   frames: {members: [a, b], size: 1 MiB}
// POLICY:   other: {members: [b, c]}
// RUN: %write-policy
// RUN: %parallel %passes %boxed -O2 %s %policy
// RUN: %passes %boxed -O0 %s %policy
#include "probe.h"
#include "team.h"

#define MEMBER(name)                                                           \
  LBOX_ENTRY(#name) LBOX_CALLERS("a") uintptr_t name##_takes(size_t size) {    \
    return (uintptr_t)lbox_shared_alloc("frames", size);                       \
  }                                                                            \
  LBOX_ENTRY(#name) int name##_frees(uintptr_t at) {                           \
    return lbox_shared_free((void *)at) ? errno : 0;                           \
  }                                                                            \
  LBOX_ENTRY(#name) size_t name##_measures(uintptr_t at) {                     \
    return lbox_shared_size((void *)at);                                       \
  }                                                                            \
  LBOX_ENTRY(#name) bool name##_reads(uintptr_t at) { return can_read(at); }
MEMBER(a)
MEMBER(b)
MEMBER(c)

LBOX_ENTRY("b") LBOX_CALLERS("a") uintptr_t consume(char *frame, size_t size) {
  CHECK(lbox_shared_size(frame) >= size && is_filled(frame, (char)size, size));
  EXPECT(lbox_shared_free(frame), 0);
  return (uintptr_t)frame;
}

LBOX_ENTRY("a") void produce(size_t size) {
  char *frame = lbox_shared_alloc("frames", size);
  memset(frame, (char)size, size);
  EXPECT_ERROR(lbox_shared_give(frame, lbox_id("c")), ENOENT);
  EXPECT(lbox_shared_give(frame, lbox_id("b")), 0);
  EXPECT_ERROR(lbox_shared_give(frame, lbox_id("a")), EPERM);
  EXPECT(consume(frame, size), frame);
}

LBOX_ENTRY("a") void misname(void) {
  CHECK(!lbox_shared_alloc("other", 1) && errno == EPERM);
  CHECK(!lbox_shared_alloc("frame", 1) && errno == ENOENT);
  CHECK(!lbox_shared_alloc(NULL, 1) && errno == ENOENT);
  CHECK(!lbox_shared_alloc("frames", SIZE_MAX) && errno == ENOMEM);
}

LBOX_ENTRY("b") void scribble(uintptr_t start, size_t size) {
  memset((void *)start, 0xff, size);
}

static void *exchange(void *seed) {
  for (int i = 0; i != 500; i++)
    produce(1 + rand_r((unsigned *)&seed) % 9000);
  return NULL;
}

// Live blocks never overlap, whatever is written between them.
static void churn(uintptr_t slice) {
  struct {
    uintptr_t start;
    size_t size;
  } live[64] = {0};
  for (int step = 0; step != 5000; step++) {
    size_t i = rand() % COUNT(live), size = 1 + rand() % (1 << rand() % 14);
    EXPECT(a_frees(live[i].start), 0);
    uintptr_t start = a_takes(size);
    CHECK(start >= slice && start + size <= slice + MIB && start % 64 == 0);
    for (size_t j = 0; j != COUNT(live); j++)
      CHECK(j == i || start >= live[j].start + live[j].size ||
            start + size <= live[j].start);
    live[i].start = start, live[i].size = size;
    if (step % 500 == 0)
      scribble(slice, MIB);
  }
  for (size_t i = 0; i != COUNT(live); i++)
    EXPECT(a_frees(live[i].start), 0);
}

int main(void) {
  misname();
  run_team(4, exchange);

  // All of a's room is whole again, and using it up takes none of b's.
  uintptr_t all = a_takes(MIB), of_b = b_takes(100);
  CHECK(all && of_b && !a_takes(1) && !b_takes(MIB) && !c_takes(1));
  CHECK(a_reads(of_b) && b_reads(all) && !c_reads(all) && !reaches("c", all));
  CHECK(a_measures(of_b + 30) == 70 && !a_measures(of_b + 100));
  CHECK(!c_measures(of_b) && !a_measures((uintptr_t)&all));
  EXPECT(a_frees(of_b), EPERM);
  EXPECT(c_frees(of_b), EINVAL);
  EXPECT(b_frees(of_b + 64), EINVAL);
  EXPECT(b_frees(of_b), 0);
  EXPECT(b_frees(of_b), EINVAL);
  EXPECT(a_frees(all), 0);
  churn(all);

  // A reset frees what its compartment owns, and nothing else.
  char *roots = lbox_shared_alloc("frames", 10);
  uintptr_t given = a_takes(10), owned = a_takes(10);
  EXPECT(lbox_shared_give((void *)given, lbox_id("b")), 0);
  EXPECT(lbox_reset(lbox_find("a")), 0);
  CHECK(!a_measures(owned) && a_measures(given) &&
        a_measures((uintptr_t)roots));
  EXPECT(a_frees((uintptr_t)roots), EPERM);
  CHECK(!b_frees(given) && a_takes(MIB) == all);
}
