// Threads call, fault and reset one compartment in any order, as a server's
// workers would. Each call gives the right answer or the fault value.
// RUN: %passes %boxed -O2 -DRESETS=100 %s
// RUN: %parallel %passes %boxed -O2 -DRESETS=10 %s
// LINT-FLAGS: -DRESETS=1
#include "recovery.h"
#include "team.h"

enum { THREADS = 4 };

LBOX_COMPARTMENT("a") static bool is_constructed;
LBOX_COMPARTMENT("a") static _Thread_local int calls;
LBOX_COMPARTMENT("a") __attribute__((constructor)) static void construct(void) {
  is_constructed = true;
}

LBOX_ENTRY("a")
LBOX_ON_FAULT(-1) int serve(const char *request LBOX_STRING) {
  CHECK(is_constructed);
  if (!*request)
    crash();
  char *copy = strdup(request);
  int answer = (int)strtol(copy, NULL, 10);
  free(copy);
  return answer;
}
LBOX_ENTRY("a") int count_calls(void) { return ++calls; }

static int resets;

static void recover(lbox_t a) {
  while (lbox_is_faulted(a))
    if (!lbox_reset(a)) {
      arrive(&resets);
    } else {
      // Another worker may be resetting it, or have yet to come out.
      EXPECT(errno, EBUSY);
      usleep(100);
    }
}

static void *work(void *id) {
  lbox_t a = lbox_find("a");
  for (int i = 0; !has_reached(&resets, RESETS); i++) {
    char request[16] = "";
    if (i % 20 != (long)id)
      snprintf(request, sizeof request, "%d", i);
    int answer = serve(request);
    if (answer != -1)
      EXPECT(answer, i);
    else
      recover(a);
  }
  return NULL;
}

// A thread that is outside at the reset finds its variables fresh.
static int stage;
static void *bystander(void *unused) {
  EXPECT(count_calls(), 1);
  EXPECT(count_calls(), 2);
  arrive(&stage);
  await(&stage, 2);
  EXPECT(count_calls(), 1);
  return NULL;
}

static void *resets_and_ends(void *unused) {
  return (void *)(long)lbox_reset(lbox_find("a"));
}

int main(void) {
  pthread_t thread = start(bystander, 0);
  await(&stage, 1);
  EXPECT(count_calls(), 1);
  EXPECT(join(start(resets_and_ends, 0)), 0);
  EXPECT(count_calls(), 1);
  arrive(&stage);
  join(thread);

  run_team(THREADS, work);
  EXPECT(lbox_reset(lbox_find("a")), 0);
  EXPECT(serve("7"), 7);
}
