// A relabel checks its whole range before it changes any of it.
// RUN: %compile
// RUN: %run %t
#include "harness.h"

int main(void) {
  char *pages = map(4 * PAGE, A);
  EXPECT(munmap(pages + 3 * PAGE, PAGE), 0);

  EXPECT(relabel(pages + 1, PAGE, B), -EINVAL);
  EXPECT(relabel(pages, PAGE, LBOX_LABEL_MASK + 1), -EINVAL);
  EXPECT(relabel(pages, PAGE, 1L << 32), -EINVAL);
  EXPECT(call(prctl, LBOX_PR_RELABEL, pages, PAGE, B, 1), -EINVAL);
  EXPECT(relabel(pages, 3 * PAGE + 1, B), -ENOMEM);
  EXPECT(relabel(pages, -1, B), -ENOMEM);
  EXPECT(relabel(pages, -PAGE, B), -ENOMEM);
  EXPECT(relabel(-2 * PAGE, PAGE, B), -ENOMEM);
  EXPECT(relabel(pages, 0, B), 0);
  EXPECT(label_of(pages), A);

  // The length is rounded up to a page.
  EXPECT(relabel(pages + PAGE, 1, B), 0);
  EXPECT(label_of(pages + PAGE), B);
  EXPECT(label_of(pages + 2 * PAGE), A);

  // The caller must dominate every old label, and the new one.
  EXPECT(call_for(A, prctl, LBOX_PR_RELABEL, pages, 2 * PAGE, AB), -EPERM);
  EXPECT(call_for(A, prctl, LBOX_PR_RELABEL, pages, PAGE, B), -EPERM);
  EXPECT(call_for(A, prctl, LBOX_PR_RELABEL, pages, PAGE, TOP), -EPERM);
  EXPECT(label_of(pages), A);
  EXPECT(call_for(A, prctl, LBOX_PR_RELABEL, pages, PAGE, AB), 0);
  EXPECT(label_of(pages), AB);

  EXPECT(relabel(pages, 3 * PAGE, B), 0);
  for (int i = 0; i < 3; i++)
    EXPECT(label_of(pages + i * PAGE), B);
}
