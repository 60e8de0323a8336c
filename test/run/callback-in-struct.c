// A library that knows nothing of gates calls what the root stored in its
// struct, as zlib calls zalloc. The optimiser turns some into tail calls.
// RUN: split-file %s %t
// RUN: %boxed -flattice-box=lib -O2 -c %t/lib.c -o %t/lib.o
// RUN: %passes %boxed -O0 %t/main.c %t/lib.o
// RUN: %passes %boxed -O2 %t/main.c %t/lib.o
// RUN: %boxed -flattice-box=lib -O2 -flto -c %t/lib.c -o %t/lib.o
// RUN: %passes %boxed -O2 -flto %t/main.c %t/lib.o
// RUN: %passes %plain -O2 %t/main.c %t/lib.c

//--- lib.h
struct stream {
  void *(*allocate)(unsigned long size);
  void (*release)(void *memory);
  int (*compare)(const void *, const void *);
  int *numbers;
};
int start(struct stream *s, int count);
void finish(struct stream *s);

//--- lib.c
#include "lib.h"
#include <stdlib.h>

int start(struct stream *s, int count) {
  s->numbers = s->allocate(count * sizeof(int));
  for (int i = 0; i != count; i++)
    s->numbers[i] = i * 37 % count;
  qsort(s->numbers, count, sizeof(int), s->compare);
  return s->numbers[0];
}

void finish(struct stream *s) { s->release(s->numbers); }

//--- main.c
#include "check.h"
#include "lib.h"

LBOX_ENTRY("lib") int start(struct stream *s, int count);
LBOX_ENTRY("lib") void finish(struct stream *s);

static int blocks;

LBOX_CALLBACK("lib") static void *allocate(unsigned long size) {
  blocks++;
  return lbox_alloc(lbox_find("lib"), size);
}

LBOX_CALLBACK("lib") static void release(void *memory) {
  blocks--;
  lbox_free(lbox_find("lib"), memory);
}

LBOX_CALLBACK("lib")
static int descending(const void *a LBOX_IN(4), const void *b LBOX_IN(4)) {
  return *(const int *)b - *(const int *)a;
}

int main(void) {
  static const struct stream model = {allocate, release, descending};
  struct stream *s = lbox_alloc(lbox_find("lib"), sizeof *s);
  *s = model;
  EXPECT(start(s, 100), 99);
  for (int i = 0; i != 100; i++)
    EXPECT(s->numbers[i], 99 - i);
  EXPECT(blocks, 1);
  finish(s);
  EXPECT(blocks, 0);

  // The root can still call what it stored.
  EXPECT(s->compare, descending);
  EXPECT(s->compare(&(int){1}, &(int){3}), 2);
}
