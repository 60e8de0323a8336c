/* SPDX-License-Identifier: MIT */
/* The functions of lbox.h. */
#define __LATTICE_BOX__ 1
#include "rt-lbox/include/lbox.h"
#include "rt-lbox/root/memory.h"
#include "rt-lbox/root/report.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

lbox_t lbox_find(const char *name) {
  if (!name)
    return NULL;
  FOR_EACH_COMPARTMENT (c)
    if (!strcmp(name, c->name))
      return c;
  return strcmp(name, __lbox_root.name) ? NULL : &__lbox_root;
}

/* The compartment's own malloc runs, inside it, and may say anything. */
void *lbox_alloc(lbox_t c, size_t size) {
  if (!c) {
    errno = EINVAL;
    return NULL;
  }
  if (is_root(c))
    return malloc(size);
  uintptr_t memory = c->row->service(LBOX_ALLOCATE, size);
  if (!memory)
    errno = ENOMEM;
  else if (!can_access(c, memory, size ? size : 1, PROT_WRITE))
    __lbox_violation(c, memory,
                     "its malloc returned memory that it cannot write");
  return (void *)memory;
}

void lbox_free(lbox_t c, void *memory) {
  if (!c || !memory)
    return;
  if (is_root(c))
    free(memory);
  else
    c->row->service(LBOX_FREE, (uintptr_t)memory);
}

bool lbox_can_access(lbox_t c, const void *start, size_t size) {
  return c && size <= UINTPTR_MAX - (uintptr_t)start &&
         can_access(c, (uintptr_t)start, size, PROT_READ);
}
