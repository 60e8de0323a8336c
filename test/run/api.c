// lbox_find, lbox_alloc, lbox_free, lbox_can_access and lbox_read.
// RUN: %passes %boxed -O0 %s
// RUN: %passes %boxed -O2 -flto %s
// RUN: %passes %plain -O2 %s
#include "check.h"
#include <sys/mman.h>

LBOX_COMPARTMENT("a") int variable_of_a = 1;
static int variable_of_root;

LBOX_ENTRY("a") uintptr_t increment(int *p) {
  *p += variable_of_a;
  return (uintptr_t)p;
}
LBOX_ENTRY("a") char *duplicate(const char *text LBOX_STRING) {
  return strdup(text);
}
LBOX_ENTRY("a") void release(void *memory) { free(memory); }

// Of three pages, the middle one is unmapped.
LBOX_ENTRY("b") char *with_hole(void) {
  char *pages =
      mmap(NULL, 3 * PAGE, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  munmap(pages + PAGE, PAGE);
  return pages;
}

static void share_memory(lbox_t a) {
  int *p = lbox_alloc(a, sizeof *p);
  *p = 40;
  variable_of_a = 2;
  EXPECT(increment(p), p);
  EXPECT(*p, 42);
  // It is the heap of the compartment's own malloc.
  release(p);
  char *text = duplicate("text");
  EXPECT(strcmp(text, "text"), 0);
  lbox_free(a, text);

  for (size_t size = 1; size <= 64 * MIB; size *= 4) {
    char *bytes = lbox_alloc(a, size);
    EXPECT((uintptr_t)bytes % 16, 0);
    CHECK(lbox_can_access(a, bytes, size));
    bytes[0] = bytes[size - 1] = 1;
    lbox_free(a, bytes);
  }
  lbox_free(a, lbox_alloc(a, 0));
  lbox_free(a, NULL);
  errno = 0;
  EXPECT(opaque(lbox_alloc(a, SIZE_MAX)), NULL);
  EXPECT(errno, ENOMEM);
  EXPECT(lbox_alloc(NULL, 1), NULL);
}

static void ranges(lbox_t root, lbox_t a, lbox_t b) {
  CHECK(lbox_can_access(a, &variable_of_a, sizeof(int)));
  CHECK(lbox_can_access(root, &variable_of_a, sizeof(int)));
  int read = 0;
  variable_of_a = 7;
  CHECK(lbox_read(a, &read, &variable_of_a, sizeof read) && read == 7);
  EXPECT(lbox_read(b, &read, &variable_of_a, sizeof read), !BOXED);
  EXPECT(lbox_read(a, &read, &variable_of_root, sizeof read), !BOXED);
  CHECK(lbox_can_access(root, &variable_of_root, sizeof(int)));
  EXPECT(lbox_can_access(b, &variable_of_a, 1), !BOXED);
  EXPECT(lbox_can_access(a, &variable_of_root, 1), !BOXED);
  EXPECT(lbox_can_access(a, "literal", 1), !BOXED);
  EXPECT(lbox_can_access(a, (void *)1, 1), !BOXED);

  void *roots = lbox_alloc(root, 1);
  EXPECT(lbox_can_access(a, roots, 1), !BOXED);
  lbox_free(root, roots);

  char *pages = with_hole();
  CHECK(lbox_can_access(b, pages, PAGE));
  CHECK(lbox_can_access(b, pages + PAGE, 0));
  CHECK(lbox_can_access(b, pages + 2 * PAGE, PAGE));
  EXPECT(lbox_can_access(b, pages, PAGE + 1), !BOXED);
  EXPECT(lbox_can_access(b, pages + 2 * PAGE - 1, 2), !BOXED);
  EXPECT(lbox_can_access(b, pages, 3 * PAGE), !BOXED);
  CHECK(!lbox_can_access(b, pages, SIZE_MAX));
  CHECK(!lbox_can_access(root, pages, SIZE_MAX));
  CHECK(!lbox_can_access(NULL, pages, 1));
}

int main(void) {
  lbox_t root = lbox_find("root"), a = lbox_find("a"), b = lbox_find("b");
  CHECK(root && a && b);
  EXPECT(lbox_find("a"), a);
  EXPECT(a != b && a != root, BOXED);
  EXPECT(!lbox_find("ab"), BOXED);
  EXPECT(!lbox_find(""), BOXED);
  EXPECT(lbox_find(NULL), NULL);
  share_memory(a);
  ranges(root, a, b);
}
