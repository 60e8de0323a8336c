// Many threads are in one compartment at once, each with its own stack,
// thread-local variables, errno and copies of its arguments.
// RUN: %passes %boxed -O0 %s
// RUN: %parallel %passes %boxed -O2 %s
// RUN: %passes %boxed -O2 -flto %s
// RUN: %passes %plain -O2 %s
#include "team.h"

enum { THREADS = 32, CALLS = 200, SIZE = 100 };

LBOX_COMPARTMENT("a") static _Thread_local long in_a = -1;
LBOX_COMPARTMENT("b") static _Thread_local long in_b = -2;
static _Thread_local long in_root;
LBOX_COMPARTMENT("a") static int inside;
LBOX_COMPARTMENT("a") static pthread_t selves[THREADS];

LBOX_CALLBACK("a", "b") long id_in_root(void) { return in_root; }
LBOX_CALLBACK("b") long id_behind(long *context LBOX_HANDLE) {
  return *context;
}

LBOX_ENTRY("a") void meet(char *bytes LBOX_INOUT(SIZE), long id) {
  char local[SIZE];
  memset(opaque(local), id, SIZE);
  EXPECT(in_a, -1);
  EXPECT(errno, 0);
  in_a = id;
  selves[id] = pthread_self();
  errno = id;
  arrive(&inside);
  await(&inside, THREADS);
  EXPECT(errno, id);
  CHECK(is_filled(local, id, SIZE) && is_filled(bytes, id, SIZE));
  for (long other = 0; other != THREADS; other++)
    EXPECT(!!pthread_equal(selves[other], pthread_self()), other == id);
  memset(bytes, ~id, SIZE);
}

LBOX_ENTRY("b") LBOX_CALLERS("a") long direct(long id) {
  if (in_b == -2)
    in_b = id;
  EXPECT(id_in_root(), id);
  return in_b;
}

LBOX_ENTRY("b")
LBOX_CALLERS("a")
long copied(const long *id LBOX_IN(1), long *context LBOX_HANDLE) {
  EXPECT(id_in_root(), *id);
  return in_b;
}
LBOX_ENTRY("b") long handed(long *context LBOX_HANDLE) {
  return id_behind(context);
}

LBOX_ENTRY("a") long relay(long (*callback)(void), long *out LBOX_OUT(1)) {
  long id = in_a;
  EXPECT(direct(id), id);
  EXPECT(copied(&id, &id), id);
  *out = callback();
  return in_a;
}

static void *work(void *argument) {
  long id = in_root = (long)argument, out;
  char bytes[SIZE];
  meet(memset(bytes, id, SIZE), id);
  CHECK(is_filled(bytes, ~id, SIZE));
  for (int i = 0; i != CALLS; i++) {
    EXPECT(relay(id_in_root, &out), id);
    EXPECT(out, id);
    EXPECT(handed(&id), id);
  }
  return NULL;
}

int main(void) { run_team(THREADS, work); }
