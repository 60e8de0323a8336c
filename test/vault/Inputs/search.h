// Looks for pieces of a key, in the application or in the root.
#ifndef LBOX_TEST_VAULT_SEARCH_H
#define LBOX_TEST_VAULT_SEARCH_H

#include "probe.h"

// Of the widest paging mode, Sv57.
#define ADDRESS_LIMIT (1UL << 56)

enum { BYTES, LIMBS, DER, PEM, FORMS, MOST_NEEDLES = 16, MOST_RANGES = 512 };

// Each byte is inverted, so that a search cannot find its own needles.
struct needles {
  int count;
  struct needle {
    int form;
    size_t size;
    unsigned char inverse[32];
  } list[MOST_NEEDLES];
  unsigned short starting_with[256]; // A bit for each of the list.
};

// Where each form was seen, or 0.
struct finds {
  uintptr_t at[FORMS];
  long pages_tried, pages_read;
};

// The ranges are in order, and cover the whole address space.
struct range {
  uintptr_t start, end;
  long is_accessible; // It is mapped, and not with PROT_NONE.
};

// The root's help, which is for this test only.
LBOX_CALLBACK("app")
int list_ranges(struct range *ranges LBOX_OUT(MOST_RANGES));
LBOX_CALLBACK("app")
uintptr_t root_finds_limbs(const struct needles *n LBOX_IN(1));
LBOX_CALLBACK("app") bool root_can_read(uintptr_t address);

static inline void search(const struct needles *n, const void *start,
                          size_t size, struct finds *finds) {
  const volatile unsigned char *end = (const unsigned char *)start + size;
  for (const volatile unsigned char *at = start; at != end; at++) {
    // Most memory is untouched, and no needle begins with eight zeros.
    while ((uintptr_t)at % 8 == 0 && end - at >= 16 &&
           !(((const volatile long *)at)[0] | ((const volatile long *)at)[1]))
      at += 8;
    for (unsigned set = n->starting_with[*at]; set; set &= set - 1) {
      const struct needle *needle = &n->list[__builtin_ctz(set)];
      size_t i = 0;
      while (i != needle->size && at + i != end &&
             at[i] + needle->inverse[i] == 255)
        i++;
      if (i == needle->size)
        finds->at[needle->form] = (uintptr_t)at;
    }
  }
}

// Tries every page that anyone could reach, and a sample of each other
// range. Neighbours are searched as one, for a needle that lies across them.
static inline void search_memory(const struct needles *n, struct finds *finds) {
  static struct range ranges[MOST_RANGES];
  int count = list_ranges(ranges);
  uintptr_t covered = 0, run = 0, run_end = 0;
  for (struct range *r = ranges; r != ranges + count; covered = r++->end) {
    EXPECT(r->start, covered);
    CHECK(r->start <= r->end);
    size_t step = PAGE;
    if (!r->is_accessible)
      step += (r->end - r->start) / 64 & -PAGE;
    for (uintptr_t at = r->start; at < r->end; at += step) {
      finds->pages_tried++;
      if (!can_read(at))
        continue;
      CHECK(r->is_accessible);
      finds->pages_read++;
      if (at != run_end) {
        search(n, (void *)run, run_end - run, finds);
        run = at;
      }
      run_end = at + PAGE;
    }
  }
  search(n, (void *)run, run_end - run, finds);
  EXPECT(covered, ADDRESS_LIMIT);
}

#endif
