// Under --count time is a count of instructions. A timer is set again and
// again, and each time the call starts one instruction later. So the saved pcs
// are a trace of the call, and the sweep goes on until that has no hole.
#include "harness.h"

#include "sweep.h"
#include <time.h>
#include <ucontext.h>

enum { CODE_LIMIT = 1 << 20, TIMER_NANOSECONDS = 20000, MAX_SWEEPS = 32 };
enum stage { BEFORE, DURING, AFTER, NOT_YET };

static void (*call)(void), (*handler)(uintptr_t pc);
static volatile enum stage stage, stage_hit;
static bool is_hit[CODE_LIMIT / 2];

static void on_signal(int signal, siginfo_t *info, void *context) {
  uintptr_t pc = ((ucontext_t *)context)->uc_mcontext.__gregs[REG_PC];
  if (pc < CODE_LIMIT)
    is_hit[pc / 2] = true;
  handler(pc);
  stage_hit = stage;
}

// Runs a fixed number of instructions, plus count.
static void spin(long count) {
  __asm__ volatile("andi t0, %0, 1; beqz t0, 1f; nop\n"
                   "1: srli %0, %0, 1\n"
                   "2: addi %0, %0, -1; bgez %0, 2b"
                   : "+r"(count)
                   :
                   : "t0");
}

// The clock ticks once in 100 instructions, so each timer is set at one phase.
static void align_with_clock(void) {
  unsigned long now;
  __asm__ volatile("rdinstret %0" : "=r"(now));
  spin(100 - now % 100);
}

static enum stage interrupt_after(timer_t timer, long delay) {
  stage = BEFORE;
  stage_hit = NOT_YET;
  align_with_clock();
  timer_settime(timer, 0,
                &(struct itimerspec){.it_value.tv_nsec = TIMER_NANOSECONDS},
                NULL);
  spin(delay);
  stage = DURING;
  call();
  stage = AFTER;
  while (stage_hit == NOT_YET)
    ;
  return stage_hit;
}

static void sweep_once(timer_t timer) {
  enum { STRIDE = 200 };
  long first = 0, last;
  while (interrupt_after(timer, first + 2 * STRIDE) == AFTER)
    first += STRIDE;
  for (last = first + STRIDE; interrupt_after(timer, last - STRIDE) != BEFORE;)
    last += STRIDE;
  for (long delay = first; delay != last; delay++)
    interrupt_after(timer, delay);
}

// All the code of the calls but the runtime's functions, which defer signals.
static struct extent traced[4];

static bool is_missed(uintptr_t pc) {
  for (size_t i = 0; i != COUNT(traced); i++)
    if (pc >= traced[i].start && pc < traced[i].end)
      return !is_hit[pc / 2];
  return false;
}

// A call is followed by its target, and in the end by the next instruction. So
// no return need be followed.
static bool has_hole_after(uintptr_t pc) {
  struct flow flow = flow_at(pc);
  bool next = is_missed(next_instruction(pc)), target = is_missed(flow.target);
  switch (flow.kind) {
  case FLOW_ON:
    return next;
  case FLOW_BRANCH:
    return next && target;
  case FLOW_JUMP:
    return target;
  case FLOW_CALL:
    return next || target;
  default:
    return false;
  }
}

static bool is_trace_whole(void) {
  for (size_t i = 0; i != COUNT(traced); i++)
    for (uintptr_t pc = traced[i].start; pc < traced[i].end; pc += 2)
      if (is_hit[pc / 2] && has_hole_after(pc))
        return false;
  return !is_missed(traced[0].start);
}

void sweep(const char *call_site, void (*make_call)(void),
           void (*handle)(uintptr_t pc)) {
  traced[0] = find_symbol("root", call_site);
  traced[1] = (struct extent){find_symbol("root", "__start_lbox_gates").start,
                              find_symbol("root", "__stop_lbox_gates").start};
  traced[2] = find_code("box");
  traced[3] = find_code("peer");
  call = make_call;
  handler = handle;

  timer_t timer;
  struct sigevent event = {.sigev_notify = SIGEV_SIGNAL,
                           .sigev_signo = SIGUSR1};
  REQUIRE(!timer_create(CLOCK_MONOTONIC, &event, &timer));
  REQUIRE(!sigaction(
      SIGUSR1,
      &(struct sigaction){.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO},
      NULL));

  // The kernel's own ticks can displace a signal, also while the range of delays
  // is being found, so one sweep may not do.
  for (int sweeps = 0; !is_trace_whole(); sweeps++) {
    REQUIRE(sweeps != MAX_SWEEPS);
    sweep_once(timer);
  }
}
