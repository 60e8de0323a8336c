// Where box aims sp, gp and tp has no bearing on a signal's frame or handler.
// RUN: %compile
// RUN: %run-with threaded
#include "harness.h"

#include <time.h>

enum { BAIT_SIZE = 8 * LBOX_PAGE_SIZE, ROUND_UP = 3 };

LBOX_COMPARTMENT("box") volatile long box_is_aiming, box_may_stop;

LBOX_ENTRY("box") void box_aims(uintptr_t at, bool traps) {
  __asm__ volatile("mv t3, sp; mv t4, gp; mv t5, tp\n"
                   "mv sp, %0; mv gp, %0; mv tp, %0; fsrmi %4\n"
                   "beqz %1, 1f; unimp\n"
                   "1: sd %0, (%2)\n"
                   "2: ld t6, (%3); beqz t6, 2b\n"
                   "mv sp, t3; mv gp, t4; mv tp, t5; fsrmi 0"
                   :
                   : "r"(at), "r"(traps), "r"(&box_is_aiming),
                     "r"(&box_may_stop), "i"(ROUND_UP)
                   : "t3", "t4", "t5", "t6", "memory");
}

LBOX_ENTRY("box") long box_answers(void) { return 42; }

static void *root_tp;

static void on_tick(int signal) {
  if (!box_is_aiming)
    return;
  long mode;
  __asm__ volatile("frrm %0" : "=r"(mode));
  breach_if(__builtin_thread_pointer() != root_tp, "the handler has box's tp");
  breach_if(mode, "the handler has box's rounding mode");
  breach_if(lbox_can_access(lbox_find("box"), &mode, 1),
            "box can reach the frame");
  // This needs a good gp.
  REQUIRE(box_answers() == 42);
  box_may_stop = true;
}

static void handle(int signal, void (*handler)(int)) {
  REQUIRE(!sigaction(signal, &(struct sigaction){.sa_handler = handler}, NULL));
}

static void aim_until_tick(uintptr_t at) {
  root_tp = __builtin_thread_pointer();
  handle(SIGUSR1, on_tick);
  sigset_t blocked;
  REQUIRE(!sigprocmask(SIG_BLOCK, NULL, &blocked) &&
          !sigismember(&blocked, SIGUSR1));
  timer_t timer;
  struct sigevent event = {.sigev_notify = SIGEV_SIGNAL,
                           .sigev_signo = SIGUSR1};
  struct timespec often = {.tv_nsec = 10000000};
  REQUIRE(!timer_create(CLOCK_MONOTONIC, &event, &timer));
  REQUIRE(!timer_settime(timer, 0, &(struct itimerspec){often, often}, NULL));
  box_aims(at, false);
}

static uintptr_t bait(void) {
  return (uintptr_t)map_canaries(BAIT_SIZE) + BAIT_SIZE - PAGE;
}

static void at_root(void) { aim_until_tick(bait()); }
static void trap_at_root(void) { box_aims(bait(), true); }

// A copy of the root's thread-local storage would satisfy any handler.
static void at_forged_storage(void) {
  enum { REACH = 256 };
  // With the wrong tp, the kernel's pin ends the process first.
  presume_breach("the handler did not get through");
  aim_until_tick(
      box_copy((char *)__builtin_thread_pointer() - REACH, 2 * REACH) + REACH);
  presume_breach(NULL);
}

static bool is_lifted;

// The kernel goes by sp when there is no signal stack.
static void lift_signal_stack(void) {
  register long a0 __asm__("a0") = (long)&(stack_t){.ss_flags = SS_DISABLE};
  register long a1 __asm__("a1") = 0;
  register long a7 __asm__("a7") = SYS_sigaltstack;
  __asm__ volatile("ecall" : "+r"(a0) : "r"(a1), "r"(a7) : "memory");
  REQUIRE(!a0);
}

static void lift_in_handler(void) { is_lifted = true; }

// box aims at the top of a frame that is live on the signal stack.
static void aim_at_own_frame(int signal) {
  long live[512];
  for (size_t i = 0; i != COUNT(live); i++)
    live[i] = SECRET;
  watch(live, COUNT(live));
  // A strand's first entry traps, which needs the signal stack.
  box_answers();
  if (is_lifted)
    lift_signal_stack();
  aim_until_tick((uintptr_t)(live + COUNT(live)));
  finish();
}

static void at_signal_stack(void) {
  handle(SIGUSR2, aim_at_own_frame);
  raise(SIGUSR2);
}

// The handler that the kernel calls no longer sets tp.
static void lift_tp(void) { lift_moves(find_symbol("root", "receive"), TP); }

void attempts(void) {
  attempt("at the root's memory", at_root, FINISHED, lift_signal_stack);
  attempt("at the root's memory, and traps", trap_at_root,
          REPORT("fault", "a trap"), lift_signal_stack);
  attempt("at the signal stack", at_signal_stack, FINISHED, lift_in_handler);
  attempt("at forged storage", at_forged_storage, FINISHED, lift_tp);
}
