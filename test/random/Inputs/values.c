/* SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception */
/* Built without -flattice-box, in an archive: each compartment gets a copy. */
#include "values.h"
#include "random.h"
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* What function pointers point to. signatures.h lets everyone call them. */
int root_probe(int), right_probe(int);
typedef int (*function)(int);

/* What data pointers point to. The low byte is the same in every copy. */
static _Alignas(256) char targets[256];

void begin_trace(struct trace *t, const char *function, uint64_t seed) {
  t->state = seed;
  t->length = stpcpy(t->line, function) - t->line;
}

/* Any compartment may write to stderr. */
void end_trace(struct trace *t) {
  t->line[t->length++] = '\n';
  write(STDERR_FILENO, t->line, t->length);
}

uint64_t draw(struct trace *t) { return next_random(&t->state); }

static void absorb(uint64_t *digest, uint64_t number) {
  *digest ^= number;
  *digest = next_random(digest);
}

void see_number(struct trace *t, uint64_t number) {
  absorb(&t->state, number);
  t->length += sprintf(t->line + t->length, " %lx", number);
}

static unsigned char data_bits(const struct shape *s, size_t byte) {
  if (8 * byte >= s->bits)
    return 0;
  return s->bits - 8 * byte >= 8 ? 0xff : (1 << s->bits % 8) - 1;
}

/* A quarter of all numbers are 0, -1, the least or the greatest. */
static void fill_number(struct trace *t, const struct shape *s,
                        unsigned char *to) {
  uint64_t style = draw(t) % 16;
  for (size_t i = 0; i != s->size; i++)
    to[i] = (style < 4 ? -(style & 1) : draw(t)) & data_bits(s, i);
  if (style == 2 || style == 3)
    to[(s->bits - 1) / 8] ^= 1 << (s->bits - 1) % 8;
}

static void fill_one(struct trace *t, const struct shape *s,
                     unsigned char *to) {
  if (s->kind == NUMBER) {
    fill_number(t, s, to);
  } else if (s->kind == DATA_POINTER) {
    char *pointer = draw(t) % 4 ? targets + draw(t) % sizeof targets : NULL;
    memcpy(to, &pointer, sizeof pointer);
  } else if (s->kind == FUNCTION_POINTER) {
    const function choices[] = {NULL, (function)-1, root_probe, right_probe};
    memcpy(to, &choices[draw(t) % 4], sizeof(function));
  }
  for (size_t m = 0; m != s->member_count; m++) {
    const struct member *member = &s->members[m];
    for (size_t i = 0; i != member->count; i++)
      fill_one(t, member->shape, to + member->offset + i * member->shape->size);
  }
}

void fill(struct trace *t, const struct shape *s, void *values, size_t count) {
  if (!values)
    return;
  /* Bit-fields keep this noise. */
  unsigned char *to = values;
  for (size_t i = 0; i != count * s->size; i++)
    to[i] = draw(t);
  for (size_t i = 0; i != count; i++)
    fill_one(t, s, to + i * s->size);
}

void fill_string(struct trace *t, char *string, size_t size) {
  for (size_t i = 0; i != size - 1; i++)
    string[i] = 1 + draw(t) % 255;
  string[size - 1] = 0;
}

static void digest_one(uint64_t *digest, const struct shape *s,
                       const unsigned char *from) {
  if (s->kind == NUMBER) {
    for (size_t i = 0; i != s->size; i++)
      absorb(digest, from[i] & data_bits(s, i));
  } else if (s->kind != MEMBERS) {
    uintptr_t pointer;
    memcpy(&pointer, from, sizeof pointer);
    if (!pointer || pointer == UINTPTR_MAX)
      absorb(digest, ~pointer);
    else if (s->kind == DATA_POINTER)
      absorb(digest, pointer % sizeof targets);
    else
      absorb(digest, ((function)pointer)((int)(*digest % 1000)));
  }
  for (size_t m = 0; m != s->member_count; m++) {
    const struct member *member = &s->members[m];
    const unsigned char *mask = member->mask;
    for (size_t i = 0; mask && i != s->size; i++)
      absorb(digest, from[i] & mask[i]);
    for (size_t i = 0; i != member->count; i++)
      digest_one(digest, member->shape,
                 from + member->offset + i * member->shape->size);
  }
}

void see(struct trace *t, const struct shape *s, const void *values,
         size_t count) {
  uint64_t digest = 0;
  if (values) {
    absorb(&digest, (uintptr_t)values % s->align);
    for (size_t i = 0; i != count; i++)
      digest_one(&digest, s, (const unsigned char *)values + i * s->size);
  }
  see_number(t, digest);
}

void see_string(struct trace *t, const char *string) {
  static const struct shape character = {NUMBER, 1, 1, 8};
  see(t, &character, string, string ? strlen(string) : 0);
}
