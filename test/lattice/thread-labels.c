// Threads with different labels, in the same code, cannot reach each other's
// private memory, stacks or copied arguments, and share all else.
// POLICY: thread-label-bits: 3
// POLICY: shared-heaps: {heap: {members: [a, b]}}
// RUN: %write-policy
// RUN: %parallel %passes %boxed -O2 %s %policy
// RUN: %passes %boxed -O0 %s %policy
#include "child.h"
#include "probe.h"
#include "recovery.h"
#include "team.h"
#include <sys/mman.h>

enum { LABELS = 3 };
enum { PRIVATE, STACK, COPY, LARGE_COPY, ROOTS, KINDS };

LBOX_SHARED("a", "b") uintptr_t places[LABELS][KINDS], common[LABELS][2];
LBOX_SHARED("a", "b") int published, probed;

static void expect_reach(int self) {
  for (int other = 0; other != LABELS; other++) {
    for (int kind = 0; kind != ROOTS; kind++)
      EXPECT(can_read(places[other][kind]), other == self);
    CHECK(can_read(common[other][0]) && can_read(common[other][1]));
  }
}

LBOX_CALLBACK("a") void probe_in_root(int self) {
  expect_reach(self);
  for (int other = 0; other != LABELS; other++) {
    EXPECT(can_read(places[other][ROOTS]), other == self);
    for (int kind = 0; kind != ROOTS; kind++)
      EXPECT(
          lbox_read(lbox_find("a"), &(char){0}, (void *)places[other][kind], 1),
          other == self);
  }
}

LBOX_ENTRY("a") void warm_up(const char *large LBOX_IN(MIB)) {
  CHECK(!lbox_private_alloc(1) && errno == EPERM);
  EXPECT_ERROR(lbox_isolate_thread(0), EPERM);
}

LBOX_ENTRY("a")
void work(int self, const char *small LBOX_STRING,
          const char *large LBOX_IN(MIB)) {
  char *secret = lbox_private_alloc(2 * PAGE), *others;
  CHECK(secret && is_filled(secret, 0, 2 * PAGE));
  memset(secret, 's', 2 * PAGE);
  places[self][PRIVATE] = (uintptr_t)secret;
  places[self][STACK] = (uintptr_t)opaque(&self);
  places[self][COPY] = (uintptr_t)small;
  places[self][LARGE_COPY] = (uintptr_t)large;
  common[self][0] = (uintptr_t)malloc(4 * MIB);
  common[self][1] = (uintptr_t)lbox_shared_alloc("heap", 1);
  arrive(&published);
  await(&published, LABELS);

  expect_reach(self);
  probe_in_root(self);
  others = (char *)places[(self + 1) % LABELS][PRIVATE];
  EXPECT_ERROR(lbox_private_free(others), EPERM);
  EXPECT_ERROR(lbox_private_free(secret + PAGE), EINVAL);
  arrive(&probed);
  await(&probed, LABELS);
  CHECK(is_filled(secret, 's', 2 * PAGE));
  EXPECT(lbox_private_free(secret), 0);
  EXPECT_ERROR(lbox_private_free(secret), EINVAL);
}

LBOX_ENTRY("b") uintptr_t make_secret(void) {
  return (uintptr_t)lbox_private_alloc(1);
}
LBOX_ENTRY("b") LBOX_ON_FAULT(-1) int load(uintptr_t at) { return *(char *)at; }
LBOX_ENTRY("b") int replace(uintptr_t at) {
  return munmap((void *)at, PAGE) & madvise((void *)at, PAGE, MADV_DONTNEED);
}

static char large[MIB];

static void *serve(void *argument) {
  int self = (int)(long)argument;
  // One has been inside before it is isolated.
  if (!self)
    warm_up(large);
  EXPECT(lbox_isolate_thread(self), 0);
  EXPECT_ERROR(lbox_isolate_thread(self), EPERM);
  places[self][ROOTS] = (uintptr_t)lbox_private_alloc(1);
  work(self, "small", large);
  return NULL;
}

static void *load_inherited(void *secret) {
  return (void *)(long)load((long)secret);
}

static void *own(void *unused) {
  EXPECT(lbox_isolate_thread(0), 0);
  uintptr_t secret = make_secret();
  EXPECT(join(start(load_inherited, (long)secret)), 0);
  return (void *)secret;
}

static void note(int signal) { published = signal; }

// The runtime works as ever on a thread that has a label.
static void *trespass(void *secret) {
  EXPECT(lbox_isolate_thread(1), 0);
  pid_t child = fork();
  if (!child) {
    close(STDERR_FILENO);
    _exit(replace((uintptr_t)secret) != -1 || !can_read((long)malloc(8 * MIB)));
  }
  EXPECT(wait_for(child), 0);
  handle(SIGUSR1, note, 0);
  CHECK(!raise(SIGUSR1) && published == SIGUSR1);
  EXPECT(load((uintptr_t)secret), -1);
  RECOVER("b", LBOX_FAULT_LABEL);
  EXPECT(load(make_secret()), 0);
  return NULL;
}

int main(void) {
  EXPECT_ERROR(lbox_isolate_thread(LABELS), EINVAL);
  run_team(LABELS, serve);
  join(start(trespass, join(start(own, 0))));
}
