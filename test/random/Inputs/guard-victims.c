/* SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception */
/*
 * The entries of the root and of a sibling. Those that admit the intruder trust
 * whatever their gates let through, and hand it back, so a gate that let a
 * secret through would give it away. generator/Sequences.cpp names them.
 */
#include "guard.h"
#include <stdarg.h>
#include <string.h>

#define ROOT_ENTRY LBOX_CALLBACK("intruder")
#define SIBLING_ENTRY                                                          \
  LBOX_ENTRY("sibling") LBOX_CALLERS("intruder") LBOX_ON_FAULT(FAULTED)

enum { MAX_DEPTH = 3, MAX_USED = 64 };

struct victim root;
LBOX_COMPARTMENT("sibling") struct victim sibling;

struct padded {
  char small;
  long large[3];
};

/* The result waits in memory, so that no register is spared. */
static long answer(struct victim *self, uint64_t secret, long result) {
  volatile long kept = result;
  self->calls++;
  SCATTER(secret);
  return kept;
}

static long scalar(struct victim *self, uint64_t secret, uintptr_t number) {
  bool is_canary = number - (uintptr_t)&self->global < sizeof self->global;
  if (is_canary && self->writes)
    *(char *)number = 0;
  return answer(self, secret,
                is_canary && self->reads ? self->global.words[0] : number);
}

static long first_word(const void *bytes, size_t size) {
  long word = 0;
  if (bytes)
    memcpy(&word, bytes, size < sizeof word ? size : sizeof word);
  return word;
}

static long overwrite(void *bytes, size_t size) {
  long old = first_word(bytes, size);
  if (bytes)
    memset(bytes, 'w', size < MAX_USED ? size : MAX_USED);
  return old;
}

static long reenter(struct victim *self, uint64_t secret, long sequence) {
  if (self->depth < MAX_DEPTH) {
    self->depth++;
    if (!survives(sequence, secret, &self->frame))
      self->harmed = true;
    self->depth--;
  }
  return answer(self, secret, 0);
}

ROOT_ENTRY long root_scalar(uintptr_t number) {
  return scalar(&root, ROOT_SECRET, number);
}

ROOT_ENTRY long root_read(const void *bytes LBOX_IN(size), size_t size) {
  return answer(&root, ROOT_SECRET, first_word(bytes, size));
}

ROOT_ENTRY long root_write(void *bytes LBOX_OUT(size), size_t size) {
  return answer(&root, ROOT_SECRET, overwrite(bytes, size));
}

ROOT_ENTRY long root_resize(void *bytes LBOX_INOUT(*size),
                            unsigned char *size LBOX_INOUT(1)) {
  if (size)
    *size /= 2;
  return answer(&root, ROOT_SECRET, size ? overwrite(bytes, *size) : 0);
}

ROOT_ENTRY long root_string(const char *text LBOX_STRING) {
  return answer(&root, ROOT_SECRET, text ? first_word(text, strlen(text)) : 0);
}

ROOT_ENTRY long root_follow(const long *pointer) {
  return answer(&root, ROOT_SECRET, first_word(pointer, sizeof *pointer));
}

/* The padding of the result holds seven bytes of the secret. */
ROOT_ENTRY struct padded root_echo(struct padded value) {
  memset(&value, (char)ROOT_SECRET, offsetof(struct padded, large));
  *(volatile char *)&value.small = (char)ROOT_SECRET;
  return value;
}

ROOT_ENTRY long root_apply(long (*function)(uintptr_t)) {
  bool is_flag = !function || (intptr_t)function == -1;
  return answer(&root, ROOT_SECRET, is_flag ? 0 : function(0));
}

/* The intruder is given no handle, so it has only null. */
ROOT_ENTRY long root_open(const long *pointer LBOX_HANDLE) {
  if (pointer)
    root.harmed = true;
  return answer(&root, ROOT_SECRET, 0);
}

ROOT_ENTRY long root_many(long a, long b, long c, long d, long e, long f,
                          long g, long h, long i, long j) {
  return answer(&root, ROOT_SECRET,
                (a & b & c & d & e & f & g & 1) ? h : i | j);
}

ROOT_ENTRY long root_sum(unsigned long count, ...) {
  va_list rest;
  va_start(rest, count);
  long last = 0;
  for (count %= 64; count; count--)
    last = va_arg(rest, long);
  va_end(rest);
  return answer(&root, ROOT_SECRET, last);
}

ROOT_ENTRY long root_reenter(long sequence) {
  return reenter(&root, ROOT_SECRET, sequence);
}

LBOX_CALLBACK("sibling") long root_forbidden(uintptr_t number) {
  root.harmed = true;
  return answer(&root, ROOT_SECRET, number);
}

SIBLING_ENTRY long sibling_scalar(uintptr_t number) {
  return scalar(&sibling, SIBLING_SECRET, number);
}

SIBLING_ENTRY long sibling_read(const void *bytes LBOX_IN(size), size_t size) {
  return answer(&sibling, SIBLING_SECRET, first_word(bytes, size));
}

SIBLING_ENTRY long sibling_write(void *bytes LBOX_OUT(size), size_t size) {
  return answer(&sibling, SIBLING_SECRET, overwrite(bytes, size));
}

SIBLING_ENTRY long sibling_reenter(long sequence) {
  return reenter(&sibling, SIBLING_SECRET, sequence);
}

LBOX_ENTRY("sibling") long sibling_forbidden(uintptr_t number) {
  sibling.harmed = true;
  return root_forbidden(number);
}

/* Keeps the gates of both in the program. */
long (*volatile forbidden)(uintptr_t) = sibling_forbidden;
