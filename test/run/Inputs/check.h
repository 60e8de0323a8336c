// Checks that work in the root and in any compartment, in C and C++.
#ifndef LBOX_TEST_RUN_CHECK_H
#define LBOX_TEST_RUN_CHECK_H

#include <errno.h>
#include <lbox.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __LATTICE_BOX__
#define BOXED 1
#else
#define BOXED 0
#endif

#define PAGE 4096L
#define MIB (1L << 20)
#define COUNT(array) (sizeof(array) / sizeof *(array))
#define NOINLINE __attribute__((noinline))

static inline void expect(long actual, long wanted, const char *what,
                          const char *file, int line) {
  if (actual == wanted)
    return;
  fprintf(stderr, "%s:%d: %s is %ld, not %ld\n", file, line, what, actual,
          wanted);
  abort();
}

#define EXPECT(actual, wanted)                                                 \
  expect((long)(actual), (long)(wanted), #actual, __FILE__, __LINE__)
#define CHECK(condition)                                                       \
  expect(!!(condition), 1, #condition, __FILE__, __LINE__)
#define EXPECT_ERROR(call, error)                                              \
  (errno = 0, expect((long)(call), -1, #call, __FILE__, __LINE__),             \
   expect(errno, error, "errno", __FILE__, __LINE__))

// The same address, of which the compiler knows nothing.
static inline void *opaque(const volatile void *address) {
  __asm__ volatile("" : "+r"(address) : : "memory");
  return (void *)address;
}

static inline void crash(void) { *(volatile char *)opaque(NULL) = 0; }

static inline bool is_filled(const void *start, int byte, size_t size) {
  const unsigned char *bytes = (const unsigned char *)opaque(start);
  for (size_t i = 0; i != size; i++)
    if (bytes[i] != (unsigned char)byte)
      return false;
  return true;
}

// For the root.
static inline bool reaches(const char *compartment, uintptr_t address) {
  return lbox_can_access(lbox_find(compartment), (void *)address, 1);
}

#endif
