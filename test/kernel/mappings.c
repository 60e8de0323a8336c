// A label is a property of a mapping, whatever happens to its pages.
// RUN: %compile
// RUN: %run %t
#include "harness.h"

enum { READ_WRITE = PROT_READ | PROT_WRITE };

static void every_bit(void) {
  char *page = map(PAGE, TOP);
  EXPECT(label_of(page), TOP);
  for (int bit = 1; bit <= LBOX_LABEL_MASK; bit <<= 1) {
    page[0] = 42;
    EXPECT(relabel(page, PAGE, bit), 0);
    EXPECT(label_of(page), bit);
    EXPECT(page[0], 42);
  }
  EXPECT(relabel(page, PAGE, PUBLIC), 0);
  EXPECT(label_of(page), PUBLIC);
  EXPECT(relabel(page, PAGE, TOP), 0);
  EXPECT(label_of(page), TOP);
}

static char *inherited;

static void read_then_copy(void) {
  EXPECT(label_of(inherited), A);
  inherited[0] = 2;
  EXPECT(label_of(inherited), A);
  EXPECT(relabel(inherited, PAGE, B), 0);
}

static void fork_and_copy_on_write(void) {
  inherited = map(PAGE, A);
  EXPECT(label_of(inherited), A); // The shared page of zeros.
  inherited[0] = 1;
  EXPECT(in_child(read_then_copy), 0);
  EXPECT(inherited[0]++, 1);
  EXPECT(label_of(inherited), A);
}

static void move_and_grow(void) {
  char *old = map(PAGE, A), *target = map(3 * PAGE, B);
  old[0] = 7;
  EXPECT(mremap(old, PAGE, 2 * PAGE, MREMAP_MAYMOVE | MREMAP_FIXED, target),
         target);
  EXPECT(target[0], 7);
  EXPECT(label_of(target), A);
  EXPECT(label_of(target + PAGE), A);
  EXPECT(label_of(target + 2 * PAGE), B);

  EXPECT(munmap(target + 2 * PAGE, PAGE), 0);
  EXPECT(mremap(target, 2 * PAGE, 3 * PAGE, 0), target);
  EXPECT(label_of(target + 2 * PAGE), A);
}

static void protect_split_and_discard(void) {
  char *pages = map(3 * PAGE, A);
  memset(pages, 1, 3 * PAGE);
  EXPECT(mprotect(pages + PAGE, PAGE, PROT_READ), 0);
  EXPECT(madvise(pages, PAGE, MADV_DONTNEED), 0);
  EXPECT(mlock(pages + 2 * PAGE, PAGE), 0);
  for (int i = 0; i < 3; i++)
    EXPECT(label_of(pages + i * PAGE), A);

  // A relabel keeps each page's protection.
  EXPECT(relabel(pages, 3 * PAGE, B), 0);
  EXPECT(attempt(code(B, stub_store), pages, 0).signal, 0);
  EXPECT(attempt(code(B, stub_store), pages + PAGE, 0).code, SEGV_ACCERR);
}

static void inaccessible(void) {
  char *pages = map(2 * PAGE, TOP);
  pages[0] = 9; // One page is in memory, and the other never was.
  EXPECT(mprotect(pages, 2 * PAGE, PROT_NONE), 0);
  EXPECT(relabel(pages, 2 * PAGE, A), 0);
  EXPECT(attempt(code(A, stub_load), pages, 0).code, SEGV_ACCERR);
  EXPECT(mprotect(pages, 2 * PAGE, READ_WRITE), 0);
  EXPECT(label_of(pages), A);
  EXPECT(label_of(pages + PAGE), A);
  EXPECT(pages[0], 9);
}

static int mappings_in(const char *start, long size) {
  FILE *maps = fopen("/proc/self/maps", "r");
  unsigned long from, to;
  int count = 0;
  while (fscanf(maps, "%lx-%lx%*[^\n]", &from, &to) == 2)
    count += from < (uintptr_t)start + size && to > (uintptr_t)start;
  fclose(maps);
  return count;
}

static void merge_only_equals(void) {
  char *pages = map(3 * PAGE, A), *middle = pages + PAGE;
  EXPECT(relabel(middle, PAGE, B), 0);
  EXPECT(mprotect(pages, 3 * PAGE, PROT_READ), 0);
  EXPECT(mprotect(pages, 3 * PAGE, READ_WRITE), 0);
  EXPECT(mappings_in(pages, 3 * PAGE), 3);
  EXPECT(relabel(middle, PAGE, A), 0);
  EXPECT(mappings_in(pages, 3 * PAGE), 1);

  // A new mapping is the top's, whatever was there and whatever is beside it.
  EXPECT(mmap(middle, PAGE, READ_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED,
              -1, 0),
         middle);
  EXPECT(label_of(pages), A);
  EXPECT(label_of(middle), TOP);
  EXPECT(label_of(middle + PAGE), A);
}

static void break_is_a_new_mapping(void) {
  char *end = page_of((char *)call(brk, 0) + PAGE - 1);
  EXPECT(call(brk, end + PAGE), end + PAGE);
  EXPECT(relabel(end, PAGE, A), 0);
  EXPECT(call(brk, end + 2 * PAGE), end + 2 * PAGE);
  EXPECT(label_of(end), A);
  EXPECT(label_of(end + PAGE), TOP);
}

static void growing_stack(void) {
  const long room = 1024 * PAGE;
  char *top = (char *)map(room, TOP) + room - PAGE;
  EXPECT(munmap(top + PAGE - room, room), 0);
  EXPECT(mmap(top, PAGE, READ_WRITE,
              MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED | MAP_GROWSDOWN, -1, 0),
         top);
  EXPECT(relabel(top, PAGE, A), 0);
  EXPECT(attempt(code(A, stub_store), top - PAGE, 1).signal, 0);
  EXPECT(label_of(top - PAGE), A);
}

static void one_page_two_labels(void) {
  int file = memfd_create("page", 0);
  EXPECT(ftruncate(file, PAGE), 0);
  char *shared = mmap(NULL, PAGE, READ_WRITE, MAP_SHARED, file, 0);
  char *private = mmap(NULL, PAGE, READ_WRITE, MAP_PRIVATE, file, 0);
  EXPECT(relabel(shared, PAGE, A), 0);
  EXPECT(relabel(private, PAGE, B), 0);
  shared[0] = 5;
  EXPECT(label_of(shared), A);
  EXPECT(label_of(private), B);
  EXPECT(private[0]++, 5);
  EXPECT(label_of(private), B);
}

int main(void) {
  every_bit();
  fork_and_copy_on_write();
  move_and_grow();
  protect_split_and_discard();
  inaccessible();
  merge_only_equals();
  break_is_a_new_mapping();
  growing_stack();
  one_page_two_labels();
}
