// Labels survive the making and the splitting of transparent huge pages.
// RUN: %compile
// RUN: %run %t
#include "harness.h"

#define HUGE (512 * PAGE)
#define MADV_COLLAPSE 25

static long huge_pages(void) {
  FILE *file = fopen("/proc/self/smaps_rollup", "r");
  char line[128];
  long kilobytes = -1;
  while (fgets(line, sizeof line, file))
    sscanf(line, "AnonHugePages: %ld", &kilobytes);
  fclose(file);
  return kilobytes * 1024 / HUGE;
}

static char *huge;

static void map_aligned(void) {
  if (huge)
    EXPECT(munmap(huge, HUGE), 0);
  huge = map(2 * HUGE, A);
  huge += -(uintptr_t)huge % HUGE;
}

static void make_huge(void) {
  map_aligned();
  EXPECT(madvise(huge, HUGE, MADV_HUGEPAGE), 0);
  huge[HUGE - 1] = 1;
  EXPECT(huge_pages(), 1);
}

static void expect_label(int label) {
  EXPECT(label_of(huge), label);
  EXPECT(label_of(huge + HUGE - PAGE), label);
}

static void copy_on_write(void) {
  expect_label(A);
  huge[0] = 2;
  expect_label(A);
}

int main(void) {
  make_huge();
  expect_label(A);
  EXPECT(in_child(copy_on_write), 0);
  EXPECT(relabel(huge, HUGE, B), 0);
  EXPECT(huge_pages(), 1);
  expect_label(B);
  EXPECT(huge[HUGE - 1], 1);

  make_huge();
  EXPECT(relabel(huge + PAGE, PAGE, B), 0);
  EXPECT(huge_pages(), 0);
  expect_label(A);
  EXPECT(label_of(huge + PAGE), B);
  // Two labels never share a huge page.
  EXPECT(call(madvise, huge, HUGE, MADV_COLLAPSE) == 0 && huge_pages(), false);
  EXPECT(label_of(huge + PAGE), B);

  make_huge();
  EXPECT(munmap(huge + PAGE, PAGE), 0);
  EXPECT(huge_pages(), 0);
  expect_label(A);

  make_huge();
  EXPECT(mprotect(huge, HUGE, PROT_NONE), 0);
  EXPECT(relabel(huge, HUGE, B), 0);
  EXPECT(mprotect(huge, HUGE, PROT_READ), 0);
  EXPECT(huge_pages(), 1);
  expect_label(B);

  // The huge page of zeros, and its splitting by a write.
  map_aligned();
  EXPECT(madvise(huge, HUGE, MADV_HUGEPAGE), 0);
  copy_on_write();

  map_aligned();
  memset(huge, 1, HUGE);
  EXPECT(huge_pages(), 0);
  EXPECT(madvise(huge, HUGE, MADV_COLLAPSE), 0);
  EXPECT(huge_pages(), 1);
  expect_label(A);
}
