// Tells the application more than it could learn by itself.
// LINT-FLAGS: -I%src/test/run/Inputs
#include "search.h"
#include <fcntl.h>

int list_ranges(struct range *ranges) {
  static char text[65536];
  int file = open("/proc/self/maps", O_RDONLY), count = 0;
  size_t size = 0;
  for (ssize_t got; (got = read(file, text + size, sizeof text - size));
       size += got)
    CHECK(got > 0);
  CHECK(size < sizeof text && !close(file));
  text[size] = 0;

  uintptr_t covered = 0;
  for (char *at = text; *at; at = strchr(at, '\n') + 1) {
    uintptr_t start = strtoul(at, &at, 16), end = strtoul(at + 1, &at, 16);
    CHECK(count + 3 <= MOST_RANGES);
    ranges[count++] = (struct range){covered, start, false};
    ranges[count++] = (struct range){start, end, strncmp(at, " ---", 4) != 0};
    covered = end;
  }
  ranges[count++] = (struct range){covered, ADDRESS_LIMIT, false};
  return count;
}

uintptr_t root_finds_limbs(const struct needles *n) {
  struct finds finds = {0};
  search_memory(n, &finds);
  return finds.at[LIMBS];
}

bool root_can_read(uintptr_t address) { return can_read(address); }
