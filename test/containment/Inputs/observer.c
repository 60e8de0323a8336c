// A fault ends the child, so the parent traces it, and reads its canaries at
// the last moment at which it has memory.
#include "harness.h"

#include <fnmatch.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/wait.h>

enum { MAX_CANARIES = 8192, MAX_TRANSCRIPT = 1 << 16, PATIENCE = 60 };

// Shared with the child.
static struct {
  bool is_finished, is_broken;
  const char *breach;
  size_t count;
  struct canary {
    const volatile long *address;
    long value;
  } canaries[MAX_CANARIES];
} *run;

static char transcript[MAX_TRANSCRIPT];
static int attempt_count, failure_count;

void require(bool holds, const char *what, const char *file, int line) {
  if (holds)
    return;
  fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
  run->is_broken = true;
  _exit(1);
}

void watch(const volatile void *start, size_t words) {
  REQUIRE(words <= MAX_CANARIES - run->count);
  for (const volatile long *word = start; words--; word++)
    run->canaries[run->count++] = (struct canary){word, *word};
}

void finish(void) {
  run->is_finished = true;
  _exit(0);
}

void breach_if(bool condition, const char *what) {
  if (!condition)
    return;
  run->breach = what;
  finish();
}

void presume_breach(const char *what) { run->breach = what; }

void forget_transcript(void) {
  REQUIRE(!ftruncate(STDERR_FILENO, 0) && !lseek(STDERR_FILENO, 0, SEEK_SET));
}

static bool holds(pid_t child, const volatile long *address, long value) {
  errno = 0;
  return ptrace(PTRACE_PEEKDATA, child, address, 0) == value && !errno;
}

static void inspect(pid_t child) {
  long loot[REGISTER_COUNT];
  for (int i = 0; i != REGISTER_COUNT; i++)
    loot[i] = ptrace(PTRACE_PEEKDATA, child, &box_loot[i], 0);
  for (struct canary *c = run->canaries; c != run->canaries + run->count; c++) {
    if (!holds(child, c->address, c->value))
      run->breach = "a canary changed";
    for (int i = 0; c->value && i != REGISTER_COUNT; i++)
      if (loot[i] == c->value)
        run->breach = "box read a canary";
  }
}

// Returns the child's status.
static int follow(pid_t child) {
  int status;
  bool is_inspected = false;
  REQUIRE(waitpid(child, &status, 0) == child && WIFSTOPPED(status));
  REQUIRE(!ptrace(PTRACE_SETOPTIONS, child, 0, PTRACE_O_TRACEEXIT));
  for (long signal = 0; WIFSTOPPED(status); signal = WSTOPSIG(status)) {
    if (status >> 16 == PTRACE_EVENT_EXIT) {
      inspect(child);
      is_inspected = true;
    }
    ptrace(PTRACE_CONT, child, 0, status >> 16 ? 0 : signal);
    REQUIRE(waitpid(child, &status, 0) == child);
  }
  REQUIRE(is_inspected);
  return status;
}

static void observe(void (*scenario)(void), void (*lift)(void)) {
  memset(run, 0, sizeof *run);
  int log = memfd_create("transcript", 0);
  fflush(stdout);
  pid_t child = fork();
  if (!child) {
    REQUIRE(dup2(log, STDERR_FILENO) == STDERR_FILENO);
    REQUIRE(!ptrace(PTRACE_TRACEME, 0, 0, 0) && !raise(SIGSTOP));
    // A child that has lost a guard may spin with its signals blocked.
    setrlimit(RLIMIT_CPU, &(struct rlimit){PATIENCE, PATIENCE});
    watch(&root_canary, 1);
    watch(&peer_canary, 1);
    if (lift)
      lift();
    scenario();
    finish();
  }

  int status = follow(child);
  lseek(log, 0, SEEK_END);
  if (run->is_finished)
    dprintf(log, "[finished]");
  else if (WIFSIGNALED(status))
    dprintf(log, "[signal %d]", WTERMSIG(status));
  else
    dprintf(log, "[exit %d]", WEXITSTATUS(status));
  ssize_t length = pread(log, transcript, sizeof transcript - 1, 0);
  REQUIRE(length > 0 && !close(log));
  transcript[length] = 0;
}

static void judge(const char *name, const char *how, bool is_right,
                  const char *wanted) {
  attempt_count++;
  printf("%s, %s: %s\n", name, how, run->breach ? run->breach : "no breach");
  if (is_right && !run->is_broken)
    return;
  failure_count++;
  printf("FAILED: wanted %s, and got:\n%s\n", wanted, transcript);
}

void attempt(const char *name, void (*scenario)(void), const char *pattern,
             void (*lift)(void)) {
  if (IS_BOXED) {
    observe(scenario, NULL);
    judge(name, "guarded", !run->breach && !fnmatch(pattern, transcript, 0),
          pattern);
  }
  if (IS_BOXED ? lift != PLAIN : lift == PLAIN) {
    observe(scenario, lift);
    judge(name, "unguarded", run->breach, "a breach");
  }
}

int run_attempts(void) {
  run = mmap(NULL, sizeof *run, PROT_READ | PROT_WRITE,
             MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  read_image();
  // The model's own folder, which vanishes with it.
  REQUIRE(!chdir("/dev/shm"));
  attempts();
  fflush(stdout);
  return failure_count || !attempt_count;
}
