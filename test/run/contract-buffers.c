// Buffers of any size and alignment, and strings, arrive whole.
// RUN: %each-way %passes %boxed -O2 %s
// RUN: %passes %boxed -O0 -DWAY=SIDEWAYS %s
// RUN: %passes %plain -O2 %s
#include "directions.h"
#include <sys/mman.h>

struct line {
  _Alignas(64) char bytes[64];
};
struct page {
  _Alignas(PAGE) char bytes[PAGE];
};

CALLEE uintptr_t invert(unsigned char *bytes LBOX_INOUT(n), size_t n) {
  for (size_t i = 0; i != n; i++)
    bytes[i] = ~bytes[i];
  return (uintptr_t)bytes;
}

CALLEE void aligned(const char *odd LBOX_IN(3), struct line *l LBOX_INOUT(2),
                    struct page *p LBOX_OUT(1), long double *x LBOX_INOUT(1)) {
  EXPECT((uintptr_t)opaque(l) % _Alignof(struct line), 0);
  EXPECT((uintptr_t)opaque(p) % _Alignof(struct page), 0);
  EXPECT((uintptr_t)opaque(x) % _Alignof(long double), 0);
  l[1].bytes[63] = p->bytes[PAGE - 1] = odd[2];
  *x *= 2;
}

CALLEE void mark_pages(char *bytes LBOX_INOUT(n), size_t n) {
  for (size_t i = 0; i < n; i += PAGE)
    bytes[i]++;
}

CALLEE void append(char *to LBOX_OUT(n), size_t n, const char *a LBOX_STRING,
                   const char *b LBOX_STRING) {
  snprintf(to, n, "%s%s", a ? a : "(null)", b);
}

CALLEE size_t shout(char *text LBOX_STRING) {
  size_t length = strlen(text);
  memset(text, '!', length);
  return length;
}

CALLEE void reverse(const char *from LBOX_IN(n), char *to LBOX_OUT(n), int n) {
  for (int i = 0; i != n; i++)
    to[i] = from[n - 1 - i];
}

static void every_offset(void) {
  _Alignas(16) unsigned char bytes[80];
  for (size_t offset = 1; offset != 18; offset++)
    for (size_t size = 0; size != 40; size++) {
      memset(bytes, 0, sizeof bytes);
      uintptr_t copy = invert(bytes + offset, size);
      EXPECT(copy % 16, offset % 16);
      EXPECT(copy != (uintptr_t)(bytes + offset), BOXED);
      CHECK(is_filled(bytes, 0, offset));
      CHECK(is_filled(bytes + offset, 0xff, size));
      CHECK(is_filled(bytes + offset + size, 0, sizeof bytes - offset - size));
    }
}

static void over_aligned(void) {
  struct line l[2] = {0};
  struct page p;
  long double x = 1.25L;
  aligned("abc", l, &p, &x);
  EXPECT(l[1].bytes[63], 'c');
  EXPECT(p.bytes[PAGE - 1], 'c');
  CHECK(x == 2.5L);
}

static void large(void) {
  size_t size = 8 * MIB + 1;
  char *bytes = calloc(size, 1);
  mark_pages(bytes, size);
  mark_pages(bytes, size);
  for (size_t i = 0; i < size; i += PAGE)
    EXPECT(bytes[i], 2);
  free(bytes);
}

static void strings(void) {
  char text[16];
  append(text, sizeof text, "lattice", "box");
  EXPECT(strcmp(text, "latticebox"), 0);
  append(text, sizeof text, NULL, "");
  EXPECT(strcmp(text, "(null)"), 0);
  EXPECT(shout(text), 6);
  EXPECT(text[0], BOXED ? '(' : '!');
}

// Nothing is read or written past the end, where there may be no memory.
static void at_end_of_memory(void) {
  char *pages = mmap(NULL, 4 * PAGE, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  char *end = pages + 3 * PAGE;
  EXPECT(mprotect(end, PAGE, PROT_NONE), 0);
  memset(pages, 'x', 3 * PAGE - 1);
  EXPECT(shout(pages + 1), 3 * PAGE - 2);
  EXPECT(shout(end - 1), 0);
  invert((unsigned char *)end - 3, 3);
  EXPECT((unsigned char)end[-1], 0xff);
  invert((unsigned char *)end, 0);
}

// Each contract gets a copy of its own.
static void overlapping(void) {
  char text[] = "abcd";
  reverse(text, text, 4);
  EXPECT(strcmp(text, BOXED ? "dcba" : "dccd"), 0);
}

CALLER void run(void) {
  every_offset();
  over_aligned();
  large();
  strings();
  at_end_of_memory();
  overlapping();
}

int main(void) { run(); }
