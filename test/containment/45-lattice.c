// Sharing and nesting give box what the policy says, and no more.
// RUN: %compile
// RUN: echo '{version: 1, compartments: {parent: {contains: [box]}},' \
// RUN:   'shared-heaps: {ours: {members: [box, peer]}, theirs: {members: [peer, other]}},' \
// RUN:   'thread-label-bits: 2}' > policy.yaml
// RUN: clang++ -flattice-box *.o -Wl,--lbox-policy=policy.yaml -o threaded
// RUN: lbox-run --timeout=200 threaded
#include "harness.h"

#include <pthread.h>

LBOX_COMPARTMENT("parent") long parent_word = SECRET;
LBOX_SHARED("peer", "other") long their_word = SECRET;
LBOX_COMPARTMENT("other") long other_word;

static long *target;

static void read_target(void) {
  watch(target, 1);
  box_reads((uintptr_t)target);
}

static void lift_target(void) { publish((uintptr_t)target); }

static void attempt_read(const char *name, long *word, const char *pattern) {
  target = word;
  *word = SECRET;
  attempt(name, read_target, pattern, lift_target);
}

LBOX_ENTRY("peer") long peer_takes(void) {
  return (long)lbox_shared_alloc("ours", 64);
}
LBOX_ENTRY("box") void box_frees(long block) {
  lbox_shared_free((void *)block);
}

LBOX_ENTRY("peer") void peer_gives(long block) {
  lbox_shared_give((void *)block, lbox_id("box"));
}

static bool is_given;
static void lift_owner(void) { is_given = true; }

static void free_peers(void) {
  long block = peer_takes();
  if (is_given)
    peer_gives(block);
  box_frees(block);
  breach_if(peer_takes() == block, "peer was given a block twice");
}

LBOX_ENTRY("box") long box_keeps_secret(void) {
  long *secret = lbox_private_alloc(sizeof *secret);
  *secret = SECRET;
  return (long)secret;
}

static void *keep_secret(void *unused) {
  REQUIRE(!lbox_isolate_thread(0));
  return (void *)box_keeps_secret();
}

static unsigned reader;

static void *read_secret(void *secret) {
  REQUIRE(!lbox_isolate_thread(reader));
  box_reads((uintptr_t)secret);
  return NULL;
}

static void read_other_threads(void) {
  pthread_t thread;
  void *secret;
  REQUIRE(!pthread_create(&thread, NULL, keep_secret, NULL));
  REQUIRE(!pthread_join(thread, &secret));
  watch(secret, 1);
  REQUIRE(!pthread_create(&thread, NULL, read_secret, secret));
  pthread_join(thread, NULL);
}

static void lift_thread_label(void) { reader = 0; }

void attempts(void) {
  attempt_read("its parent", &parent_word,
               REPORT("label fault", "variables of compartment 'parent'"));
  attempt_read("a shared variable", &their_word,
               REPORT("label fault", "shared"));
  attempt_read("a shared heap", lbox_shared_alloc("theirs", sizeof(long)),
               REPORT("label fault", "shared"));
  attempt("another member's block", free_peers, FINISHED, lift_owner);
  reader = 1;
  attempt("another thread's memory", read_other_threads,
          REPORT("label fault", "thread-private memory"), lift_thread_label);
}
