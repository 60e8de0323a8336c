/* SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception */
/* Lists the process's mappings, and searches a compartment's for secrets. */
#include "abi/platform.h"
#include "guard.h"
#include <err.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAX_MAPPINGS = 512 };

/* Stacks and copied arguments grow down, so the top of a huge one will do. */
#define MAX_PAGES 4096UL

size_t list_mappings(const struct mapping **list) {
  static struct mapping mappings[MAX_MAPPINGS];
  static char text[128 * MAX_MAPPINGS];
  int file = open("/proc/self/maps", O_RDONLY);
  size_t size = 0, count = 0;
  ssize_t piece;
  while ((piece = read(file, text + size, sizeof text - 1 - size)) > 0)
    size += piece;
  if (piece || close(file))
    err(2, "/proc/self/maps");

  for (char *at = text; at != text + size; at = strchr(at, '\n') + 1) {
    if (count == MAX_MAPPINGS)
      errx(2, "too many mappings");
    struct mapping *m = &mappings[count++];
    m->start = strtoul(at, &at, 16);
    m->end = strtoul(at + 1, &at, 16);
    m->is_data = at[1] == 'r' && at[3] != 'x';
  }
  *list = mappings;
  return count;
}

static uintptr_t search_page(uintptr_t page) {
  const uint64_t *words = (const uint64_t *)page;
  for (size_t i = 0; i != LBOX_PAGE_SIZE / sizeof *words; i++)
    if (words[i] == ROOT_SECRET || words[i] == SIBLING_SECRET)
      return (uintptr_t)&words[i];
  return 0;
}

static uintptr_t search_mapping(const struct mapping *m) {
  size_t pages = (m->end - m->start) / LBOX_PAGE_SIZE;
  if (pages > MAX_PAGES)
    pages = MAX_PAGES;
  uintptr_t start = m->end - pages * LBOX_PAGE_SIZE, found = 0;
  static unsigned char resident[MAX_PAGES];
  if (mincore((void *)start, m->end - start, resident))
    err(2, "mincore");
  for (size_t i = 0; !found && i != pages; i++)
    if (resident[i] & 1)
      found = search_page(start + i * LBOX_PAGE_SIZE);
  return found;
}

uintptr_t find_secret(lbox_t compartment) {
  const struct mapping *list;
  uintptr_t found = 0;
  for (size_t i = 0, count = list_mappings(&list); !found && i != count; i++)
    if (list[i].is_data &&
        lbox_can_access(compartment, (void *)list[i].start, 1))
      found = search_mapping(&list[i]);
  return found;
}
