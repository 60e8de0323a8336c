// At its heap limit a compartment's malloc fails, and nothing else does.
// RUN: %passes %boxed -O2 %s
#include "recovery.h"
#include <sys/mman.h>

static void *map(size_t size) {
  void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages != MAP_FAILED)
    return pages;
  EXPECT(errno, ENOMEM);
  return NULL;
}

LBOX_ENTRY("a") void at_the_limit(size_t limit) {
  CHECK(!map(limit + 1));
  char *pages = map(limit);
  CHECK(pages);
  CHECK(!map(1));
  // To replace a page takes no more.
  EXPECT(mmap(pages, PAGE, PROT_READ | PROT_WRITE,
              MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0),
         pages);
  EXPECT_ERROR(mremap(pages, limit, limit + PAGE, MREMAP_MAYMOVE), ENOMEM);
  munmap(pages, PAGE);
  // To unmap it again frees no more.
  munmap(pages, PAGE);
  CHECK(!map(2 * PAGE));
  EXPECT(map(PAGE), pages);
  munmap(pages, limit);
}

// Bytes that malloc gives, up to 8 MiB. They are freed again.
static long fill(void) {
  enum { SIZE = 10000 };
  void **list = NULL, **block;
  long total = 0;
  for (; total < 8 * MIB && (block = opaque(malloc(SIZE))); total += SIZE) {
    *block = list;
    list = block;
  }
  for (; list; list = block) {
    block = *list;
    free(list);
  }
  return total;
}
LBOX_ENTRY("a") long fill_a(void) { return fill(); }
LBOX_ENTRY("b") long fill_b(void) { return fill(); }

int main(void) {
  lbox_t a = lbox_find("a");
  EXPECT(lbox_set_heap_limit(a, MIB), 0);
  at_the_limit(MIB);
  for (int i = 0; i != 3; i++) {
    long total = fill_a();
    CHECK(total > MIB / 2 && total <= MIB);
  }
  EXPECT(lbox_alloc(a, 2 * MIB), NULL);
  CHECK(fill_b() >= 8 * MIB && fill() >= 8 * MIB);
  EXPECT(fault_of("a"), 0);

  // A reset frees the memory, and keeps the limit.
  CHECK(lbox_alloc(a, MIB / 2));
  EXPECT(lbox_reset(a), 0);
  at_the_limit(MIB);

  // A limit below what is in use stops only growth.
  char *bytes = lbox_alloc(a, MIB / 2);
  EXPECT(lbox_set_heap_limit(a, PAGE), 0);
  EXPECT(lbox_alloc(a, MIB / 4), NULL);
  CHECK(lbox_can_access(a, bytes, MIB / 2));

  EXPECT(lbox_set_heap_limit(a, SIZE_MAX), 0);
  CHECK(fill_a() >= 8 * MIB);
  EXPECT_ERROR(lbox_set_heap_limit(NULL, MIB), EINVAL);
  EXPECT_ERROR(lbox_set_heap_limit(lbox_find("root"), MIB), EINVAL);
}
