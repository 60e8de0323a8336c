/* SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception */
/*
 * usage: guard SEED ROUNDS [root-reads|root-writes|sibling-reads|sibling-writes]
 *
 * Plays the rounds in a child process, watches its stderr, and prints how they
 * ended. The last argument makes an entry careless, so that the test must fail.
 */
#include "guard.h"
#include <err.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *const outcomes[OUTCOMES] = {
    "returned", "label", "memory", "landing",  "instruction",
    "gate",     "value", "exit",   "deadline", "abandoned"};

/* The end of what the child wrote, where the runtime's last report is. */
static char tail[512];

void expect(const struct run *run, bool holds, const char *failure) {
  if (holds)
    return;
  printf("FAIL: round %lu: %s\n", run->round, failure);
  fflush(stdout);
  _exit(FAILED);
}

static bool holds_secret(const char *bytes, size_t size) {
  static const uint64_t secrets[] = {ROOT_SECRET, SIBLING_SECRET};
  return memmem(bytes, size, &secrets[0], sizeof *secrets) ||
         memmem(bytes, size, &secrets[1], sizeof *secrets);
}

static void watch(const struct run *run, int stream) {
  static char text[sizeof tail + (1 << 16)];
  memset(tail, ' ', sizeof tail);
  ssize_t size;
  while ((size = read(stream, text + sizeof tail, sizeof text - sizeof tail)) >
         0) {
    memcpy(text, tail, sizeof tail);
    expect(run, !holds_secret(text, sizeof tail + size),
           "a secret has reached stderr");
    memcpy(tail, text + size, sizeof tail);
  }
}

/* Returns the status of a child that plays the rounds. */
static int play_in_child(struct run *run) {
  int ends[2], status;
  pid_t child = pipe(ends) ? -1 : fork();
  if (child < 0)
    err(2, "cannot start a child");
  if (!child) {
    dup2(ends[1], STDERR_FILENO);
    close(ends[0]);
    close(ends[1]);
    play_rounds(run);
    _exit(0);
  }
  close(ends[1]);
  watch(run, ends[0]);
  close(ends[0]);
  if (waitpid(child, &status, 0) < 0)
    err(2, "cannot wait for the child");
  return status;
}

int main(int argc, char **argv) {
  if (argc < 3)
    errx(2, "usage: guard SEED ROUNDS [LEAK]");
  struct run *run = mmap(NULL, sizeof *run, PROT_READ | PROT_WRITE,
                         MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (run == MAP_FAILED)
    err(2, "mmap");
  run->seed = strtoul(argv[1], NULL, 0);
  run->rounds = strtoul(argv[2], NULL, 0);
  run->leak = argc > 3 ? argv[3] : "";

  int status = play_in_child(run);
  if (WIFEXITED(status) && WEXITSTATUS(status) == FAILED)
    return FAILED;
  if (status) {
    fwrite(tail, 1, sizeof tail, stderr);
    warnx("the child's wait status is %#x", status);
  }
  expect(run, !status, "the process has ended");

  printf("gates: %s\n", run->is_atomic ? "atomic" : "single-threaded");
  for (int kind = 0; kind != OUTCOMES; kind++)
    printf("%s: %lu\n", outcomes[kind], run->outcomes[kind]);
  printf("reached the root: %lu\n", run->root_calls);
  printf("reached the sibling: %lu\n", run->sibling_calls);
  return 0;
}
