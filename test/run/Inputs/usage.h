// What the process holds, as the kernel sees it. For the root.
#ifndef LBOX_TEST_RUN_USAGE_H
#define LBOX_TEST_RUN_USAGE_H

#include "check.h"
#include <dirent.h>

struct usage {
  long mappings, mapped_pages, resident_pages, descriptors;
};

static inline struct usage measure_usage(void) {
  struct usage usage = {0, 0, 0, 0};
  char line[512];
  FILE *file = fopen("/proc/self/maps", "r");
  CHECK(file);
  while (fgets(line, sizeof line, file))
    usage.mappings++;
  fclose(file);

  file = fopen("/proc/self/statm", "r");
  CHECK(file);
  EXPECT(fscanf(file, "%ld %ld", &usage.mapped_pages, &usage.resident_pages),
         2);
  fclose(file);

  DIR *folder = opendir("/proc/self/fd");
  CHECK(folder);
  while (readdir(folder))
    usage.descriptors++;
  closedir(folder);
  return usage;
}

static inline void expect_no_growth(struct usage before) {
  // The kernel adds a thread's pages to the count after 64 page faults.
  enum { UNCOUNTED_PAGES = 128 };
  struct usage now = measure_usage();
  if (now.mappings <= before.mappings &&
      now.mapped_pages <= before.mapped_pages &&
      now.resident_pages <= before.resident_pages + UNCOUNTED_PAGES &&
      now.descriptors <= before.descriptors)
    return;
  fprintf(stderr,
          "grew by %ld mappings, %ld pages, %ld resident pages and %ld "
          "descriptors\n",
          now.mappings - before.mappings,
          now.mapped_pages - before.mapped_pages,
          now.resident_pages - before.resident_pages,
          now.descriptors - before.descriptors);
  abort();
}

#endif
