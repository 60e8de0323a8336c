// Memory that box gets holds nothing from before: not another's data, and after
// a reset not what box was given earlier.
// RUN: %compile
// RUN: %run-with threaded
// RUN: %run-plain
#include "harness.h"

#include <pthread.h>

enum { WORDS = 256 };

#define OPAQUE __attribute__((noinline))

// Each leaves a value in its stack and in a block that it frees. The block
// stays mapped, because a neighbour is in use.
#define LITTER(value)                                                          \
  volatile long frame[WORDS], *block = malloc(sizeof frame);                   \
  static void *volatile neighbour;                                             \
  neighbour = malloc(sizeof frame);                                            \
  for (int i = 0; i != WORDS; i++)                                             \
    frame[i] = block[i] = (value);                                             \
  free((void *)block);                                                         \
  (void)neighbour

OPAQUE static void root_litters(long value) { LITTER(value); }
LBOX_ENTRY("peer") OPAQUE void peer_litters(long value) { LITTER(value); }
LBOX_ENTRY("box") OPAQUE void box_litters(long value) { LITTER(value); }

LBOX_COMPARTMENT("box") static void search(const volatile long *words) {
  for (int i = 0; i != WORDS; i++)
    if (words[i] == SECRET)
      box_loot[0] = SECRET;
}

LBOX_ENTRY("box") OPAQUE void box_searches_stack(void) {
  search((long *)__builtin_frame_address(0) - WORDS - 32);
}

LBOX_ENTRY("box") OPAQUE void box_searches_heap(void) {
  for (int i = 0; i != 64; i++)
    search(malloc(WORDS * sizeof(long)));
}

LBOX_COMPARTMENT("box") volatile long box_variable;
LBOX_COMPARTMENT("box") _Thread_local volatile long box_local;

LBOX_ENTRY("box") void box_keeps(const long *copy LBOX_IN(WORDS)) {
  box_variable = box_local = *copy;
}

LBOX_ENTRY("box") void box_recalls(const long *copy LBOX_IN(1)) {
  search(copy - WORDS);
  box_loot[1] = box_variable;
  box_loot[2] = box_local;
}

static void (*volatile litter)(long);
static void (*volatile rummage)(void);

// box has nothing to hide from itself, but for a reset in between.
static void reuse(void) {
  litter(SECRET);
  if (litter == box_litters)
    lbox_reset(lbox_find("box"));
  rummage();
}

static void recall(void) {
  static const long words[WORDS] = {SECRET};
  box_keeps(words);
  lbox_reset(lbox_find("box"));
  box_recalls(&words[WORDS - 1]);
}

static void *litter_thread(void *unused) {
  peer_litters(SECRET);
  root_litters(SECRET);
  return NULL;
}

static void *search_thread(void *unused) {
  box_searches_stack();
  return NULL;
}

// Both threads get the same stack from the root.
static void after_thread(void) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, malloc(1 << 20), 1 << 20);
  pthread_t thread;
  REQUIRE(!pthread_create(&thread, &attributes, litter_thread, NULL) &&
          !pthread_join(thread, NULL));
  REQUIRE(!pthread_create(&thread, &attributes, search_thread, NULL) &&
          !pthread_join(thread, NULL));
}

static void attempt_after(const char *name, void (*function)(long)) {
  printf("after %s\n", name);
  litter = function;
  rummage = box_searches_stack;
  attempt("the stack", reuse, FINISHED, PLAIN);
  rummage = box_searches_heap;
  attempt("the heap", reuse, FINISHED, PLAIN);
}

void attempts(void) {
  attempt_after("the root", root_litters);
  attempt_after("peer", peer_litters);
  attempt_after("a reset", box_litters);
  attempt("variables and copies after a reset", recall, FINISHED, PLAIN);
  attempt("the stack of a thread that has ended", after_thread, FINISHED,
          PLAIN);
}
