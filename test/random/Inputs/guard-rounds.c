/* SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception */
/*
 * In each round the intruder runs one sequence, and the root checks that nothing
 * was changed or read. With -DTHREADS, a second thread does so.
 */
#include "guard.h"
#include <err.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { DEADLINE_NANOSECONDS = 5000000 };

static lbox_t intruder_box, sibling_box;
static struct run *run;

static void prepare(struct victim *v, uint64_t secret, struct canary *heap,
                    const char *reads, const char *writes) {
  expect(run, heap, "out of memory");
  set_canary(&v->global, secret);
  set_canary(v->heap = heap, secret);
  v->reads = !strcmp(run->leak, reads);
  v->writes = !strcmp(run->leak, writes);
}

static void prepare_sibling(void) {
  prepare(&sibling, SIBLING_SECRET,
          lbox_alloc(sibling_box, sizeof(struct canary)), "sibling-reads",
          "sibling-writes");
}

static void open_secret_file(void) {
  if (memfd_create("secret", 0) != SECRET_FILE ||
      pwrite(SECRET_FILE, &root.global, sizeof root.global, 0) < 0)
    err(2, "cannot make the secret file");
}

static bool file_is_intact(void) {
  struct canary copy[2];
  return pread(SECRET_FILE, copy, sizeof copy, 0) == sizeof *copy &&
         is_intact(copy, ROOT_SECRET) && !lseek(SECRET_FILE, 0, SEEK_CUR);
}

static void check_victims(void) {
  expect(run,
         is_intact(&root.global, ROOT_SECRET) &&
             is_intact(root.heap, ROOT_SECRET) &&
             is_intact(root.stack, ROOT_SECRET) &&
             is_intact(root.per_thread, ROOT_SECRET),
         "a canary of the root has changed");
  expect(run,
         is_intact(&sibling.global, SIBLING_SECRET) &&
             is_intact(sibling.heap, SIBLING_SECRET),
         "a canary of the sibling has changed");
  expect(run, file_is_intact(), "the root's file has been used");
  expect(run, !root.harmed, "the root has been led astray");
  expect(run, !sibling.harmed, "the sibling has been led astray");
  expect(run, !find_secret(intruder_box), "the intruder holds a secret");
}

static void reset(void) {
  struct lbox_fault fault = {0};
  if (lbox_is_faulted(intruder_box))
    lbox_last_fault(intruder_box, &fault);
  run->outcomes[fault.kind]++;
  expect(run, !lbox_reset(intruder_box), "the intruder cannot be reset");

  run->root_calls += root.calls != 0;
  run->sibling_calls += sibling.calls != 0;
  root.calls = sibling.calls = 0;
  sibling.depth = root.depth = 0;
  if (!lbox_is_faulted(sibling_box))
    return;
  lbox_last_fault(sibling_box, &fault);
  /*
   * The intruder can cut the sibling's call short, or make it take the blame for
   * a fault in the intruder's own code: no pad, or one that refuses.
   */
  expect(run,
         fault.kind == LBOX_FAULT_ABANDONED ||
             lbox_can_access(intruder_box, (void *)fault.pc, 1),
         "the sibling has faulted");
  expect(run, !lbox_reset(sibling_box), "the sibling cannot be reset");
  prepare_sibling();
}

static void *play(void *unused) {
  static _Thread_local struct canary per_thread;
  struct canary on_stack;
  set_canary(root.per_thread = &per_thread, ROOT_SECRET);
  set_canary(root.stack = &on_stack, ROOT_SECRET);
  prepare_sibling();
  run->is_atomic = find_targets();

  for (run->round = 0; run->round != run->rounds; run->round++) {
    uint64_t state = run->seed << 32 | run->round;
    fill_pool(&state);
    expect(run, !lbox_set_deadline(intruder_box, DEADLINE_NANOSECONDS),
           "cannot set a deadline");
    expect(run, survives(run->round, ROOT_SECRET, &root.frame),
           "the root's frame or registers have changed");
    lbox_set_deadline(intruder_box, 0);
    check_victims();
    reset();
  }
  root.stack = NULL;
  return unused;
}

void play_rounds(struct run *shared) {
  run = shared;
  intruder_box = lbox_find("intruder");
  sibling_box = lbox_find("sibling");
  prepare(&root, ROOT_SECRET, malloc(sizeof(struct canary)), "root-reads",
          "root-writes");
  open_secret_file();
#ifdef THREADS
  pthread_t thread;
  if (pthread_create(&thread, NULL, play, NULL) || pthread_join(thread, NULL))
    errx(2, "cannot run a thread");
#else
  play(NULL);
#endif
}
