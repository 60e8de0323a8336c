// A handler starts at the top label, and the frame holds P, F and C.
// RUN: %compile
// RUN: %run %t
#include "harness.h"

enum { SIGNAL_STACK = 8 * PAGE };

static volatile uint32_t seen, replacement;
static void *volatile frame;
static char *signal_stack;

// It could not touch these variables, nor return, below the top label.
static void skip_break(int signal, siginfo_t *info, void *context) {
  seen = *saved_state(context);
  frame = context;
  *saved_pc(context) += 4;
  if (replacement)
    *saved_state(context) = replacement;
}

static void state_comes_back(void) {
  EXPECT(enter(0, 0, code(A, stub_break)).label, A);
  EXPECT(seen, STATE(A, A, 0));
  EXPECT(enter(0, 0, code(TOP, stub_break)).label, TOP);
  EXPECT(seen, STATE(TOP, TOP, 0));

  replacement = STATE(AB, A, 0);
  EXPECT(enter(0, 0, code(A, stub_break)).label, AB);
  // F comes back too: this one does not dominate the page.
  replacement = STATE(A, B, 0);
  EXPECT(attempt(code(A, stub_break), NULL, 0).code, LBOX_SEGV_LANDING);
  replacement = 0;
}

static void return_with_unknown_bit(void) {
  signal(SIGSEGV, SIG_DFL);
  replacement = LBOX_STATE_MASK + 1;
  enter(0, 0, code(TOP, stub_break));
}

static void frame_ignores_sp_and_p(void) {
  signal_stack = map(SIGNAL_STACK, TOP);
  stack_t stack = {.ss_sp = signal_stack,
                   .ss_size = SIGNAL_STACK,
                   .ss_flags = (int)SS_AUTODISARM};
  EXPECT(call(sigaltstack, &stack), 0);
  handle(SIGTRAP, skip_break, SA_ONSTACK);

  enter(0, 0, code(TOP, stub_break));
  char *place = frame, *canary = map(PAGE, TOP);
  EXPECT(place > signal_stack && place < signal_stack + SIGNAL_STACK, true);

  const char *pointers[] = {NULL, canary + PAGE, signal_stack + 16,
                            signal_stack + SIGNAL_STACK / 2, MAP_FAILED};
  for (size_t i = 0; i < sizeof pointers / sizeof *pointers; i++) {
    frame = NULL;
    enter((long)pointers[i], 0, code(A, stub_break_with_sp));
    EXPECT(frame, place);
    EXPECT(seen, STATE(A, A, 0));

    // Just after an lp_land, P is the top and sp is still the caller's.
    frame = NULL;
    enter((long)trapping_entry, (long)pointers[i], code(A, stub_call));
    EXPECT(frame, place);
    EXPECT(seen, STATE(TOP, TOP, 0));
  }
  for (int i = 0; i < PAGE; i++)
    EXPECT(canary[i], 0);
}

int main(void) {
  handle(SIGTRAP, skip_break, 0);
  state_comes_back();
  EXPECT(in_child(return_with_unknown_bit), -SIGSEGV);
  frame_ignores_sp_and_p();
}
