// The compartment that holds main handles signals, with threads and without. The
// plain build is the control.
// RUN: %build-peer
// RUN: %passes %control -O2 -DTHREADS
// RUN: %passes %app -O2
// RUN: %passes %app -O0 -DTHREADS
// RUN: %parallel %passes %app -O2 -DTHREADS
#include "peer.h"
#include "team.h"
#include <fcntl.h>
#include <poll.h>
#include <setjmp.h>
#include <sys/time.h>

static _Thread_local volatile int seen, ticks;
static _Thread_local sigjmp_buf outer, inner;

static void note(int signal) { seen = signal; }

static void inspect(int signal, siginfo_t *info, void *context) {
  CHECK(info->si_signo == signal && info->si_pid == getpid());
  CHECK(is_blocked(signal) && is_blocked(SIGUSR2));
  CHECK(!BOXED || is_filled(&((ucontext_t *)context)->uc_mcontext, 0,
                            sizeof(mcontext_t)));
  seen = info->si_value.sival_int;
}

static void every(long microseconds) {
  struct itimerval timer = {{0, microseconds}, {0, microseconds}};
  EXPECT(setitimer(ITIMER_REAL, &timer, NULL), 0);
}

static void basics(void) {
  CHECK(signal(SIGUSR1, note) == SIG_DFL && signal(SIGUSR1, note) == note);
  CHECK(!raise(SIGUSR1) && seen == SIGUSR1);
  CHECK(signal(SIGUSR1, SIG_IGN) == note && !kill(getpid(), SIGUSR1));

  struct sigaction action = {.sa_sigaction = inspect,
                             .sa_flags = SA_SIGINFO | SA_RESETHAND};
  sigaddset(&action.sa_mask, SIGUSR2);
  sigaction(SIGUSR1, &action, NULL);
  CHECK(!sigqueue(getpid(), SIGUSR1, (union sigval){42}) && seen == 42);
  CHECK(signal(SIGUSR1, note) == SIG_DFL && !is_blocked(SIGUSR2));

  sigset_t set, none, pending;
  sigemptyset(&none);
  set = none;
  sigaddset(&set, SIGUSR1);
  sigprocmask(SIG_BLOCK, &set, NULL);
  for (int way = 0; way != 3; way++) {
    seen = 0;
    raise(SIGUSR1);
    CHECK(!seen && !sigpending(&pending) && sigismember(&pending, SIGUSR1));
    if (way == 0)
      sigwait(&set, (int *)&seen);
    else
      EXPECT_ERROR(way == 1 ? sigsuspend(&none) : ppoll(NULL, 0, NULL, &none),
                   EINTR);
    EXPECT(seen, SIGUSR1);
  }
  sigprocmask(SIG_UNBLOCK, &set, NULL);

  handle(SIGALRM, note, 0);
  every(1000);
  EXPECT_ERROR(pause(), EINTR);
  every(0);
}

static void jump_outer(int signal) { siglongjmp(outer, signal); }
static void jump_inner(int signal) { siglongjmp(inner, signal); }

static void catch_and_return(int signal) {
  jmp_buf within;
  if (!setjmp(within))
    longjmp(within, 1);
  if (!sigsetjmp(inner, true))
    raise(SIGUSR2);
  seen = signal;
}

static void *jumps(void *unused) {
  // More often than handlers can nest.
  for (volatile int i = 0; i != 10; i++) {
    seen = 0;
    raise(SIGUSR1);
    EXPECT(seen, SIGUSR1);
    int value = sigsetjmp(outer, true);
    if (!value)
      raise(SIGHUP);
    CHECK(value == SIGHUP && !is_blocked(SIGHUP) && peer_counts() == i + 1);
  }
  return unused;
}

// From wherever the timer finds the thread: its own code, a gate, or the root.
static void time_out(void) {
  handle(SIGALRM, jump_outer, 0);
  for (volatile int i = 0; i != 300; i++)
    if (!sigsetjmp(outer, true)) {
      setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {0, 50 + i}},
                NULL);
      for (;;)
        i % 2 ? getpid() : i % 4 ? pause() : !opaque(NULL);
    }
}

static void tick(int signal) {
  // A plain handler shares its thread's recursive locks.
  CHECK(peer_works() || !BOXED);
  ticks++;
}

LBOX_CALLBACK("peer") static void called_back(void) { raise(SIGALRM); }

static void interrupt_peer(void) {
  handle(SIGALRM, tick, 0);
  peer_calls(called_back);
  EXPECT(ticks, 1);
  every(2000);
  for (long count = peer_counts(); ticks < 200; peer_works())
    EXPECT(peer_adds(&(long){1}), ++count);
  every(0);
}

static int pipe_ends[2], empty_file;
static void redirect(int signal) { dup2(empty_file, pipe_ends[0]); }

static void replace_file_in_use(void) {
  CHECK(!pipe(pipe_ends) && (empty_file = open("/dev/null", O_RDONLY)) > 0);
  handle(SIGALRM, redirect, SA_RESTART);
  setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {0, 50000}}, NULL);
  EXPECT(read(pipe_ends[0], &(char){0}, 1), 0);
}

int main(void) {
  basics();
  replace_file_in_use();
  handle(SIGUSR1, catch_and_return, 0);
  handle(SIGUSR2, jump_inner, 0);
  handle(SIGHUP, jump_outer, 0);
  jumps(NULL);
  time_out();
  interrupt_peer();
#ifdef THREADS
  run_team(4, jumps);
#endif

  // A sibling whose call is cut short has faulted.
  handle(SIGALRM, jump_outer, 0);
  if (!sigsetjmp(outer, true)) {
    alarm(1);
    peer_sleeps(1000);
  }
  EXPECT(peer_sleeps(0), -BOXED);
}
