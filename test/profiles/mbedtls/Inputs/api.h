// What the parts of the API test share.
#ifndef API_H
#define API_H

#include "test/profiles/Inputs/trace.h"
#include <lbox/mbedtls.h>

typedef unsigned char byte;

// Arbitrary bytes, and a buffer for results.
static byte in[2000], out[2000];
static size_t olen;

static inline void begin(void) {
  for (size_t i = 0; i < sizeof in; i++)
    in[i] = i * i / 7 + i;
}

static inline void clear(void) {
  memset(out, UNTOUCHED, sizeof out);
  olen = 0;
}

static inline void report(int line, long result, size_t size) {
  printf("%d: %ld, %zu, %lx\n", line, result, olen, digest(out, size));
}

#define REPORT(size, ...)                                                      \
  do {                                                                         \
    long result = (__VA_ARGS__);                                               \
    report(__LINE__, result, size);                                            \
  } while (0)
// Prints the result and the whole buffer, so a stray write shows.
#define AGAIN(...) REPORT(sizeof out, __VA_ARGS__)
#define FRESH(...) REPORT(sizeof out, clear(), __VA_ARGS__)
// For a call that uses the rest of the buffer as scratch.
#define PREFIX(size, ...) REPORT(size, clear(), __VA_ARGS__)
#define OK(...) CHECK((__VA_ARGS__) == 0)

#define MD(name) mbedtls_md_info_from_type(MBEDTLS_MD_##name)

// An application's own generator, which can be told to fail.
struct counter {
  unsigned state, calls;
  int error;
};

static inline int count_out(void *data, byte *output, size_t size) {
  struct counter *counter = data;
  counter->calls++;
  for (size_t i = 0; i < size; i++)
    output[i] = (counter->state = counter->state * 1103515245 + 12345) >> 16;
  return counter->error;
}

#endif
