// Nothing that comes between a call and its lp_land breaks the call, and
// nothing that comes after a jump excuses it.
// RUN: %compile
// RUN: %run %t
// RUN: %run --count %t
// RUN: %run --cpus=2 %firmware-traps %t
#include "harness.h"

#include <sched.h>
#include <sys/time.h>

enum { HITS = 5, STACK = 8 * PAGE };

static char *landing;
static volatile int hits;
static volatile uint32_t wanted_state;

static struct outcome go(const char *stub) {
  char stack[STACK];
  return attempt(code(A, stub), landing, (long)(stack + STACK));
}

static void expect_call_lands(void) {
  struct outcome call = go(stub_call);
  EXPECT(call.signal, 0);
  EXPECT(call.result.value, A);
  EXPECT(call.result.label, B);
}

static void expect_jump_faults(void) {
  struct outcome jump = go(stub_jump);
  EXPECT(jump.code, LBOX_SEGV_LANDING);
  EXPECT(jump.address, landing);
  EXPECT(jump.state, STATE(A, A, 0));
}

static void page_faults(void) {
  EXPECT(madvise(page_of(landing), PAGE, MADV_DONTNEED), 0);
  expect_call_lands();
  EXPECT(madvise(page_of(landing), PAGE, MADV_DONTNEED), 0);
  expect_jump_faults();
}

static void make_executable(int signal, siginfo_t *info, void *context) {
  EXPECT(info->si_code, SEGV_ACCERR);
  EXPECT(*saved_state(context), wanted_state);
  EXPECT(mprotect(page_of(landing), PAGE, PROT_READ | PROT_EXEC), 0);
  hits++;
}

static void go_through_handler(const char *stub, uint32_t state) {
  char stack[STACK];
  wanted_state = state;
  handle(SIGSEGV, make_executable, SA_RESETHAND);
  EXPECT(mprotect(page_of(landing), PAGE, PROT_NONE), 0);
  EXPECT(enter((long)landing, (long)(stack + STACK), code(A, stub)).value, A);
  EXPECT(hits, 1);
}

static void call_through_handler(void) {
  go_through_handler(stub_call, STATE(A, A, 1));
}

static void jump_through_handler(void) {
  go_through_handler(stub_jump, STATE(A, A, 0));
}

// Calls another label itself, and gives up the hart, to disturb the state.
static void on_alarm(int signal, siginfo_t *info, void *context) {
  if (*saved_pc(context) == (uintptr_t)landing) {
    EXPECT(*saved_state(context), wanted_state);
    hits++;
  }
  EXPECT(enter(0, 0, code(AB, stub_rdtime)).label, AB);
  sched_yield();
}

// One shot at a time, so that the calls go on however slow the host is.
static void timer_after_call(void) {
  char stack[STACK], *caller = code(A, stub_call);
  wanted_state = STATE(A, A, 1);
  for (int round = 0; hits < HITS; round++) {
    struct itimerval timer = {.it_value.tv_usec = 20 + round % 500};
    EXPECT(setitimer(ITIMER_REAL, &timer, NULL), 0);
    do {
      for (int i = 0; i < 1000; i++) {
        EXPECT(enter((long)landing, (long)(stack + STACK), caller).value, A);
        // Out of step with the timer, which is exact under --count.
        if (rand() % 2)
          __asm__ volatile("nop");
      }
      EXPECT(getitimer(ITIMER_REAL, &timer), 0);
    } while (timer.it_value.tv_usec);
  }
}

// Returns to the lp_land again and again, with a signal held back until then. Each time it must fault.
static void retry_landing(int signal, siginfo_t *info, void *context) {
  EXPECT(info->si_code, LBOX_SEGV_LANDING);
  raise(SIGALRM);
  if (hits >= HITS)
    _exit(0);
}

static void signal_after_jump(void) {
  char stack[STACK];
  struct sigaction action = {.sa_sigaction = retry_landing,
                             .sa_flags = SA_SIGINFO};
  sigaddset(&action.sa_mask, SIGALRM);
  EXPECT(sigaction(SIGSEGV, &action, NULL), 0);
  wanted_state = STATE(A, A, 0);
  enter((long)landing, (long)(stack + STACK), code(A, stub_jump));
  _exit(2);
}

int main(void) {
  landing = code(B, stub_land);
  code(A, stub_call);
  code(AB, stub_rdtime);

  page_faults();
  EXPECT(in_child(call_through_handler), 0);
  EXPECT(in_child(jump_through_handler), -SIGSEGV);

  handle(SIGALRM, on_alarm, 0);
  EXPECT(in_child(signal_after_jump), 0);
  timer_after_call();
}
