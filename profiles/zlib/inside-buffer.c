/* SPDX-License-Identifier: MIT */
/* In the compartment: the buffers that output waits in. */
#include "entries.h"
#ifdef __LATTICE_BOX__

struct buffer {
  size_t capacity;
  Bytef data[];
};

/* Fresh pages cost more than inflating into them, so a few buffers are kept. */
#define SPARES 4
LBOX_COMPARTMENT("zlib") static struct buffer *_Atomic spares[SPARES];

Bytef *lbox_zlib_reserve(struct buffer **buffer, size_t size, uintptr_t like) {
  for (int i = 0; !*buffer && i < SPARES; i++)
    *buffer = __c11_atomic_exchange(&spares[i], NULL, __ATOMIC_ACQ_REL);
  if (!*buffer || size > (*buffer)->capacity) {
    struct buffer *larger = realloc(*buffer, sizeof *larger + size + WORD);
    if (!larger)
      return NULL;
    larger->capacity = size;
    *buffer = larger;
  }
  return (*buffer)->data + like % WORD;
}

void lbox_zlib_retire(struct buffer *buffer) {
  for (int i = 0; buffer && buffer->capacity <= OUTPUT_LIMIT && i < SPARES; i++)
    buffer = __c11_atomic_exchange(&spares[i], buffer, __ATOMIC_ACQ_REL);
  free(buffer);
}

#endif
