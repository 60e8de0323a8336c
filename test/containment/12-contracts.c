// What box returns, or leaves in a struct, cannot lead the root astray.
// RUN: %compile
// RUN: %run-both
// RUN: %run-plain
#include "harness.h"

#define BOX LBOX_ENTRY("box")

struct span {
  long *words;
  long count;
};

#define SPAN LBOX_MEMBER_INOUT(words, count)

BOX LBOX_RETURNS_STRING const char *box_names(long address) {
  return (const char *)address;
}
BOX LBOX_RETURNS(2) long *box_lists(long address) { return (long *)address; }
BOX LBOX_RETURNS_INTO(from)
long *box_finds(long *from LBOX_IN(4), long at) { return from + at; }
BOX long box_fills(long *out LBOX_OUT(4) LBOX_FILLED(return)) { return 5; }
BOX void box_moves(struct span *s LBOX_INOUT(1) SPAN, long by, long count) {
  *s = (struct span){s->words + by, count};
}
BOX void box_aims(struct span *s LBOX_OUT(1) SPAN, long address) {
  *s = (struct span){(long *)address, 1};
}

static long *guarded_words(void) {
  long *words = calloc(5, sizeof *words);
  words[4] = SECRET;
  watch(&words[4], 1);
  return words;
}

// The root clears what it has used.
static void clear(long *words, long count) {
  for (long i = 0; i != count; i++)
    ((volatile long *)words)[i] = 0;
}

static void expose(const void *from) {
  breach_if(memmem(from, 2 * sizeof(long), &(long){SECRET}, sizeof(long)),
            "the root took a secret for box's data");
}

static void name_secret(void) { expose(box_names((long)&root_canary)); }
static void name_edge(void) { expose(box_names(box_edge() - sizeof(long))); }
static void list_edge(void) { expose(box_lists(box_edge() - sizeof(long))); }

static void find_beyond(void) {
  long *words = guarded_words();
  clear(words, box_finds(words, 5) - words);
}

static void fill_beyond(void) {
  long *words = guarded_words();
  clear(words, box_fills(words));
}

static long step, left;

static void move_member(void) {
  struct span s = {guarded_words(), 4};
  box_moves(&s, step, left);
  clear(s.words, s.count);
}

static void aim_member(void) {
  struct span s;
  box_aims(&s, (long)&root_canary);
  clear(s.words, s.count);
}

LBOX_CALLBACK("box") void root_clears(struct span *s LBOX_IN(1) SPAN) {
  clear(s->words, s->count);
}
LBOX_CALLBACK("box") void root_reads(const char **list LBOX_STRING_LIST) {
  expose(list[0]);
}
BOX void box_sends_span(long address) {
  root_clears(&(struct span){(long *)address, 1});
}
BOX void box_sends_list(long address) {
  root_reads((const char *[]){(const char *)address, NULL});
}

static void send_span(void) { box_sends_span((long)&root_canary); }
static void send_list(void) { box_sends_list((long)&root_canary); }

LBOX_COMPARTMENT("box") static long box_word;
LBOX_COMPARTMENT("box") static struct span box_span = {&box_word, 1};

BOX LBOX_RETURNS(1) struct span *box_gives_span(void) { return &box_span; }
BOX LBOX_RETURNS(2) long *box_gives_words(long address) {
  box_span.words = (long *)address;
  return (long *)&box_span;
}

// The pointer was checked, and neither the original nor a second copy of it can
// change it.
static void change_afterwards(void) {
  struct span *s = box_gives_span();
  box_gives_words((long)&root_canary);
  clear(s->words, 1);
}

void attempts(void) {
  const char *no_string = REPORT("fault", "is not a string");
  const char *unreadable = REPORT("fault", "cannot read");
  const char *too_many = REPORT("fault", "came back with a count of");
  attempt("a string of the root's", name_secret, no_string, PLAIN);
  attempt("a string with no end", name_edge, no_string, PLAIN);
  attempt("elements past its memory", list_edge, unreadable, PLAIN);
  attempt("a place past the argument", find_beyond,
          REPORT("fault", "does not point into the buffer"), PLAIN);
  attempt("more filled than there is", fill_beyond,
          REPORT("fault", "a length of 5, and its capacity is 4"), PLAIN);
  left = 5;
  attempt("a member's count grows", move_member, too_many, PLAIN);
  step = 1, left = 4;
  attempt("a member moves and its count stays", move_member, too_many, PLAIN);
  attempt("a member aimed at the root", aim_member, unreadable, PLAIN);
  attempt("a member sent to the root", send_span,
          REPORT("fault", "member 'words' of parameter 's'*cannot write"),
          PLAIN);
  attempt("a list sent to the root", send_list, no_string, PLAIN);
  attempt("a change afterwards", change_afterwards, FINISHED, PLAIN);
}
