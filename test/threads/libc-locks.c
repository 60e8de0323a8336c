// malloc, stdio and the locks of pthreads are safe in a compartment's libc,
// which never sees a thread being created.
// RUN: %parallel %passes %boxed -O2 %s
// RUN: %passes %plain -O2 %s
#include "team.h"

enum { THREADS = 6, STEPS = 2000, SLOTS = 16, LINE = 17 };

LBOX_COMPARTMENT("a") static int ready;
LBOX_COMPARTMENT("a") static size_t *slots[SLOTS];

// Blocks are freed by other threads than those that made them.
LBOX_ENTRY("a") void allocate(unsigned seed) {
  for (int i = 0; i != STEPS; i++) {
    size_t words = i % 100 ? rand_r(&seed) % 40 + 2 : 30000;
    size_t *block = malloc(words * sizeof *block);
    block[0] = block[words - 1] = words;
    block = __atomic_exchange_n(&slots[rand_r(&seed) % SLOTS], block,
                                __ATOMIC_ACQ_REL);
    if (block)
      EXPECT(block[block[0] - 1], block[0]);
    free(block);
  }
}

LBOX_COMPARTMENT("a") static FILE *stream;
LBOX_COMPARTMENT("a") static char *text;
LBOX_COMPARTMENT("a") static size_t length;
LBOX_COMPARTMENT("a") static long total;
LBOX_COMPARTMENT("a") static pthread_mutex_t mutex;

LBOX_ENTRY("a") void prepare(void) {
  stream = open_memstream(&text, &length);
  // This kind goes by the identity of the thread.
  pthread_mutexattr_t kind;
  pthread_mutexattr_init(&kind);
  pthread_mutexattr_settype(&kind, PTHREAD_MUTEX_ERRORCHECK);
  pthread_mutex_init(&mutex, &kind);
}

LBOX_ENTRY("a") void print(int id) {
  for (int i = 0; i != STEPS; i++)
    fprintf(stream, "%07d %08d\n", id, i);
}

LBOX_ENTRY("a") void count(void) {
  for (int i = 0; i != STEPS; i++) {
    EXPECT(pthread_mutex_lock(&mutex), 0);
    EXPECT(pthread_mutex_lock(&mutex), EDEADLK);
    total++;
    EXPECT(pthread_mutex_unlock(&mutex), 0);
  }
}

LBOX_ENTRY("a") void check(void) {
  EXPECT(total, THREADS * STEPS);
  fclose(stream);
  EXPECT(length, THREADS * STEPS * LINE);
  int next[THREADS] = {0};
  for (char *line = text; *line; line += LINE)
    EXPECT(strtol(line + 8, NULL, 10), next[strtol(line, NULL, 10)]++);
}

// stderr exists before any thread does, so its lock is turned on separately.
LBOX_ENTRY("a") int try_stderr(void) { return ftrylockfile(stderr); }
LBOX_ENTRY("a") void release_stderr(void) { funlockfile(stderr); }
LBOX_COMPARTMENT("a") static int printed;
LBOX_ENTRY("a") void print_nothing(void) {
  fprintf(stderr, "%s", (char *)opaque(""));
  arrive(&printed);
}
static void *waits_for_stderr(void *unused) {
  CHECK(try_stderr());
  print_nothing();
  return NULL;
}

static void *work(void *id) {
  arrive(&ready);
  await(&ready, THREADS);
  allocate((long)id);
  print((long)id);
  count();
  for (int i = 0; i != STEPS / 10; i++)
    lbox_free(lbox_find("a"), opaque(lbox_alloc(lbox_find("a"), 100)));
  return NULL;
}

int main(void) {
  prepare();
  run_team(THREADS, work);
  check();

  EXPECT(try_stderr(), 0);
  pthread_t thread = start(waits_for_stderr, 0);
  usleep(20000);
  CHECK(!has_reached(&printed, 1));
  release_stderr();
  join(thread);
}
