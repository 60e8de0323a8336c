// What the tests of zlib and Mbed TLS print and assert with.
#ifndef TRACE_H
#define TRACE_H

#include "test/run/Inputs/usage.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SHOW(call) printf("%d: %s = %ld\n", __LINE__, #call, (long)(call))

static inline unsigned long digest(const void *data, size_t size) {
  unsigned long hash = size;
  for (size_t i = 0; i < size; i++)
    hash = (hash ^ ((const unsigned char *)data)[i]) * 0x100000001b3;
  return hash;
}

// Buffers are filled with this, to show what a call has left alone.
enum { UNTOUCHED = 0xa5 };

static inline int is_untouched(const void *data, size_t size) {
  for (size_t i = 0; i < size; i++)
    if (((const unsigned char *)data)[i] != UNTOUCHED)
      return 0;
  return 1;
}

#endif
