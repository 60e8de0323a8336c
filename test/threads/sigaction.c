// The root's handlers behave as they do in a plain program.
// RUN: %passes %boxed -O2 %s
// RUN: %passes %plain -O2 %s
#include "team.h"
#include <setjmp.h>
#include <sys/mman.h>
#include <sys/time.h>

LBOX_ENTRY("a") int add(int a, int b) { return a + b; }
LBOX_ENTRY("a") int sleeps(void) { return usleep(100000000) ? errno : 0; }

static volatile int count, value;
static void counts(int signal) { count = add(count, 1); }

static void informed(int signal, siginfo_t *info, void *context) {
  CHECK(is_blocked(SIGUSR1) && is_blocked(SIGUSR2) && !is_blocked(SIGHUP));
  CHECK(!sigismember(&((ucontext_t *)context)->uc_sigmask, SIGUSR1));
  value = info->si_value.sival_int;
}

static void actions(void) {
  struct sigaction action = {.sa_sigaction = informed, .sa_flags = SA_SIGINFO};
  struct sigaction old;
  sigaddset(&action.sa_mask, SIGUSR2);
  EXPECT(sigaction(SIGUSR1, &action, &old), 0);
  EXPECT(old.sa_handler, SIG_DFL);
  sigqueue(getpid(), SIGUSR1, (union sigval){42});
  EXPECT(value, 42);
  CHECK(!is_blocked(SIGUSR1) && !is_blocked(SIGUSR2));

  EXPECT(sigaction(SIGUSR1, NULL, &old), 0);
  EXPECT(old.sa_sigaction, informed);
  EXPECT(old.sa_flags & (SA_SIGINFO | SA_ONSTACK | SA_RESTART), SA_SIGINFO);
  CHECK(sigismember(&old.sa_mask, SIGUSR2));
  CHECK(!sigismember(&old.sa_mask, SIGHUP));

  handle(SIGUSR1, counts, SA_RESETHAND);
  raise(SIGUSR1);
  EXPECT(count, 1);
  EXPECT(signal(SIGUSR1, SIG_IGN), SIG_DFL);
  raise(SIGUSR1);
  EXPECT_ERROR(signal(SIGKILL, counts), EINVAL);
  EXPECT(signal(SIGSEGV, SIG_DFL), SIG_DFL);
}

static void interruptions(void) {
  handle(SIGALRM, counts, 0);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 2000}, {0, 2000}}, NULL);
  EXPECT(sleeps(), EINTR);
  EXPECT_ERROR(pause(), EINTR);
  setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);

  // A handler runs with the mask that sigsuspend was given.
  sigset_t set, none;
  sigemptyset(&none);
  sigfillset(&set);
  sigprocmask(SIG_SETMASK, &set, NULL);
  int before = count;
  raise(SIGALRM);
  EXPECT_ERROR(sigsuspend(&none), EINTR);
  EXPECT(count, before + 1);
  CHECK(is_blocked(SIGALRM));
  sigprocmask(SIG_SETMASK, &none, NULL);
}

static char *page;
static void unprotects(int signal) {
  mprotect(page, PAGE, PROT_READ | PROT_WRITE);
}

static void own_faults(void) {
  page = mmap(NULL, PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  handle(SIGSEGV, unprotects, 0);
  *(volatile char *)page = 1;
  signal(SIGSEGV, SIG_DFL);
}

static sigjmp_buf escape;
static void escapes(int signal) { siglongjmp(escape, add(1, 1)); }

NOINLINE static int recurse(int depth) {
  char local[1024];
  return depth < 0 ? 0 : recurse(depth + 1) + *(char *)opaque(local);
}

static void *alternate_stack(void *unused) {
  stack_t stack = {.ss_sp = malloc(SIGSTKSZ), .ss_size = SIGSTKSZ}, old;
  EXPECT(sigaltstack(&stack, &old), 0);
  EXPECT(old.ss_flags, SS_DISABLE);
  EXPECT(sigaltstack(NULL, &old), 0);
  CHECK(old.ss_sp == stack.ss_sp && old.ss_size == SIGSTKSZ && !old.ss_flags);

  handle(SIGSEGV, escapes, SA_ONSTACK);
  for (int i = 0; i != 5; i++)
    if (!sigsetjmp(escape, 1))
      exit(recurse(0) + 1);

  EXPECT(sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL), 0);
  free(stack.ss_sp);
  int before = count;
  raise(SIGALRM);
  EXPECT(count, before + 1);
  return NULL;
}

static int parked;
static void *parks(void *unused) {
  arrive(&parked);
  for (;;)
    sleeps();
}

int main(void) {
  actions();
  interruptions();
  own_faults();
  join(start(alternate_stack, 0));

  // libc does this with a handler of its own in every thread.
  start(parks, 0);
  await(&parked, 1);
  EXPECT(setgid(getgid()), 0);
}
