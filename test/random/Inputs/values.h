/* SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception */
/* Makes and digests values of any type, given a table of where its data is. */
#ifndef VALUES_H
#define VALUES_H

#include <stddef.h>
#include <stdint.h>

enum shape_kind { NUMBER, DATA_POINTER, FUNCTION_POINTER, MEMBERS };

struct shape {
  enum shape_kind kind;
  size_t size, align;
  size_t bits; /* of a NUMBER; the rest is padding */
  size_t member_count;
  const struct member *members;
};

struct member {
  size_t offset, count;
  const struct shape *shape;
  /* For a bit-field instead: the whole record, with only its bits set. */
  const void *mask;
};

/* One line of the transcript. What it has seen decides what it draws. */
struct trace {
  uint64_t state;
  size_t length;
  char line[1024];
};

void begin_trace(struct trace *, const char *function, uint64_t seed);
void end_trace(struct trace *);
uint64_t draw(struct trace *);

/* These ignore a null pointer. Padding is filled with noise. */
void fill(struct trace *, const struct shape *, void *values, size_t count);
void fill_string(struct trace *, char *string, size_t size);

/* Each adds a digest to the line. It depends on no padding and no address. */
void see(struct trace *, const struct shape *, const void *values,
         size_t count);
void see_number(struct trace *, uint64_t number);
void see_string(struct trace *, const char *string);

#endif
