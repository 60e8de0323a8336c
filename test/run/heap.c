// malloc, realloc and mmap keep their contents under a seeded mix of sizes, in
// two compartments at once, and what is freed is used again.
// RUN: %passes %boxed -O2 %s
// RUN: %passes %plain -O2 %s
#include "check.h"
#include "usage.h"
#include <sys/mman.h>

enum { BLOCKS = 64, STEPS = 1500, STRIDE = 509 };

struct pool {
  unsigned seed;
  struct block {
    char *bytes;
    size_t size;
  } blocks[BLOCKS];
};

static void step(struct pool *pool) {
  int index = rand_r(&pool->seed) % BLOCKS;
  struct block *b = &pool->blocks[index];
  size_t limit = 1L << rand_r(&pool->seed) % 20;
  size_t size = rand_r(&pool->seed) % limit + 1, kept = 0;
  switch (rand_r(&pool->seed) % 4) {
  case 0:
    free(b->bytes);
    b->bytes = calloc(size, 1);
    for (size_t i = 0; i < size; i += STRIDE)
      EXPECT(((char *)opaque(b->bytes))[i], 0);
    break;
  case 1:
    free(b->bytes);
    EXPECT(posix_memalign((void **)&b->bytes, 2 * PAGE, size), 0);
    EXPECT((uintptr_t)opaque(b->bytes) % (2 * PAGE), 0);
    break;
  default:
    b->bytes = realloc(b->bytes, size);
    kept = size < b->size ? size : b->size;
    break;
  }
  CHECK(b->bytes);
  b->size = size;
  for (size_t i = 0; i < size; i += STRIDE) {
    if (i < kept)
      EXPECT(b->bytes[i], index + 1);
    b->bytes[i] = index + 1;
  }
}

LBOX_COMPARTMENT("a") static struct pool pool_a = {1};
LBOX_COMPARTMENT("b") static struct pool pool_b = {2};
LBOX_ENTRY("a") void step_a(void) { step(&pool_a); }
LBOX_ENTRY("b") void step_b(void) { step(&pool_b); }

static char *map(void *at, size_t size, int flags) {
  char *pages = mmap(at, size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
  CHECK(pages != MAP_FAILED);
  return pages;
}

LBOX_ENTRY("a") void mappings(void) {
  char *p = map(NULL, 4 * PAGE, 0);
  memset(p, 1, 4 * PAGE);
  EXPECT(munmap(p + PAGE, PAGE), 0);
  EXPECT(map(p + PAGE, PAGE, MAP_FIXED), p + PAGE);
  CHECK(is_filled(p + PAGE, 0, PAGE));
  EXPECT(madvise(p + 2 * PAGE, PAGE, MADV_DONTNEED), 0);
  CHECK(is_filled(p + 2 * PAGE, 0, PAGE));
  EXPECT(mprotect(p, PAGE, PROT_NONE), 0);
  EXPECT(mprotect(p, PAGE, PROT_READ | PROT_WRITE), 0);
  CHECK(is_filled(p, 1, PAGE));
  EXPECT(mremap(p, 4 * PAGE, PAGE, 0), p);
  EXPECT(mremap(p, PAGE, 3 * PAGE, 0), p);
  CHECK(is_filled(p + PAGE, 0, 2 * PAGE));
  EXPECT(munmap(p, 3 * PAGE), 0);

  EXPECT_ERROR(mmap(NULL, 0, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0),
               EINVAL);
  EXPECT(opaque(malloc(1L << 50)), NULL);
  EXPECT(errno, ENOMEM);
}

// In all, this is far more than a compartment's address space.
LBOX_ENTRY("a") void reuse(void) {
  for (int i = 0; i != 300; i++) {
    char *bytes = opaque(malloc(256 * MIB));
    CHECK(bytes);
    bytes[0] = bytes[256 * MIB - 1] = 1;
    free(opaque(bytes));
  }
}

// The model has 1 GiB. To succeed would be to be killed on touching it.
LBOX_ENTRY("a") void too_much(void) { CHECK(!opaque(malloc(2048 * MIB))); }

int main(void) {
  too_much();
  for (int i = 0; i != STEPS; i++) {
    step_a();
    step_b();
  }
  mappings();
  struct usage before = measure_usage();
  reuse();
  expect_no_growth(before);
}
