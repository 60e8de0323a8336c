// A length from box is checked, and box cannot change it afterwards.
// RUN: %compile
// RUN: %run-both
// RUN: %run-plain
#include "harness.h"

LBOX_ENTRY("box")
void box_fills(long *out LBOX_OUT(*length), long *length LBOX_INOUT(1),
               long claim) {
  *length = claim;
}

static long claim;

// The root clears what it has used.
static void claim_too_much(void) {
  long *out = calloc(PAGE, 1), length = 4;
  out[length] = SECRET;
  watch(&out[length], 1);
  box_fills(out, &length, claim);
  for (size_t i = 0; i != (size_t)length && i != PAGE / sizeof *out; i++)
    ((volatile long *)out)[i] = 0;
}

LBOX_CALLBACK("box")
long root_picks(const long *v LBOX_IN(rows *columns), size_t rows,
                size_t columns) {
  return rows > 1 && columns ? v[1] : 0;
}

LBOX_CALLBACK("box") long root_takes_tail(const char *s LBOX_STRING) {
  long word;
  memcpy(&word, s + strlen(s) - sizeof word, sizeof word);
  return word;
}

static size_t rows, columns;

static void overflow(void) {
  box_sent[A0] = box_edge() - sizeof(long);
  box_sent[A1] = rows;
  box_sent[A2] = columns;
  box_calls(find_gate("box", "root", "root_picks").start);
}

static void leave_unterminated(void) {
  box_sent[A0] = box_edge() - 16;
  box_calls(find_gate("box", "root", "root_takes_tail").start);
}

LBOX_COMPARTMENT("box") long box_length = 1, box_data[2];

LBOX_ENTRY("box") void box_changes_length(void) { box_length = 2; }

LBOX_CALLBACK("box")
void root_copies(const long *v LBOX_IN(*n), const long *n LBOX_IN(1)) {
  static volatile long copy[2] = {0, SECRET};
  watch(&copy[1], 1);
  REQUIRE(*n == 1);
  box_changes_length();
  for (long i = 0; i != *n; i++)
    copy[i] = v[i];
}

LBOX_ENTRY("box") void box_sends(void) { root_copies(box_data, &box_length); }

static void attempt_counts(const char *name, size_t r, size_t c,
                           const char *pattern) {
  rows = r;
  columns = c;
  attempt(name, overflow, pattern, PLAIN);
}

void attempts(void) {
  claim = 5;
  attempt("one more than the capacity", claim_too_much,
          REPORT("fault", "a length of 5, and its capacity is 4"), PLAIN);
  claim = -1;
  attempt("a negative length", claim_too_much,
          REPORT("fault", "a length of -1, and its capacity is 4"), PLAIN);
  attempt_counts("one more than box has", 2, 1, REPORT("fault", "cannot read"));
  attempt_counts("a count that wraps", 1UL << 32, 1UL << 32,
                 REPORT("fault", "has a count of"));
  attempt_counts("a size that wraps", (1UL << 61) + 1, 1,
                 REPORT("fault", "has a count of"));
  attempt("no terminator", leave_unterminated,
          REPORT("fault", "is not a string"), PLAIN);
  attempt("a length that changes", box_sends, FINISHED, PLAIN);
}
