/* SPDX-License-Identifier: MIT */
/* The string builder, and the functions that format into one. */
#include "builder.h"
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_LIMIT = 1000000000, FIRST_CAPACITY = 64 };

static sqlite3_str out_of_memory = {.error = SQLITE_NOMEM};

void sqlite3_str_reset(sqlite3_str *s) {
  if (!s->text)
    return;
  free(s->text);
  s->text = NULL;
  s->length = s->capacity = 0;
}

void GLUE(spoil)(sqlite3_str *s, int error) {
  s->error = error;
  if (s->limit)
    sqlite3_str_reset(s);
}

/* Returns how many of size more bytes there is room for. */
static __attribute__((noinline)) size_t grow(sqlite3_str *s, size_t size) {
  if (s->error)
    return 0;
  size_t needed = s->length + size + 1;
  if (needed > s->limit) {
    GLUE(spoil)(s, SQLITE_TOOBIG);
    return s->limit ? 0 : s->capacity - s->length - 1;
  }
  size_t capacity = needed + s->length + FIRST_CAPACITY;
  capacity = capacity < s->limit ? capacity : s->limit;
  char *text = realloc(s->text, capacity);
  if (!text) {
    GLUE(spoil)(s, SQLITE_NOMEM);
    return 0;
  }
  s->text = text;
  s->capacity = capacity;
  return size;
}

static size_t room_for(sqlite3_str *s, size_t size) {
  return s->length + size < s->capacity ? size : grow(s, size);
}

void GLUE(append)(sqlite3_str *s, const char *text, size_t size) {
  if (!(size = room_for(s, size)))
    return;
  memcpy(s->text + s->length, text, size);
  s->length += size;
}

void sqlite3_str_append(sqlite3_str *s, const char *text, int size) {
  GLUE(append)(s, text, size < 0 ? 0 : size);
}

void sqlite3_str_appendall(sqlite3_str *s, const char *text) {
  if (text)
    GLUE(append)(s, text, strlen(text));
}

void sqlite3_str_appendchar(sqlite3_str *s, int count, char c) {
  if (count <= 0 || !(count = room_for(s, count)))
    return;
  memset(s->text + s->length, c, count);
  s->length += count;
}

sqlite3_str *sqlite3_str_new(sqlite3 *db) {
  sqlite3_str *s = malloc(sizeof *s);
  if (!s)
    return &out_of_memory;
  bool has_limit = db && db->length_limit > 0;
  *s = (sqlite3_str){.limit = has_limit ? db->length_limit : DEFAULT_LIMIT};
  return s;
}

static char *text_of(sqlite3_str *s) {
  if (s->text)
    s->text[s->length] = 0;
  return s->text;
}

char *sqlite3_str_finish(sqlite3_str *s) {
  if (!s || s == &out_of_memory)
    return NULL;
  char *text = text_of(s);
  free(s);
  return text;
}

char *sqlite3_str_value(sqlite3_str *s) {
  return s && s->length ? text_of(s) : NULL;
}

int sqlite3_str_errcode(sqlite3_str *s) { return s ? s->error : SQLITE_NOMEM; }
int sqlite3_str_length(sqlite3_str *s) { return s ? s->length : 0; }

char *sqlite3_vmprintf(const char *format, va_list arguments) {
  sqlite3_str s = {.limit = DEFAULT_LIMIT};
  grow(&s, 0);
  sqlite3_str_vappendf(&s, format, arguments);
  return text_of(&s);
}

char *sqlite3_vsnprintf(int size, char *buffer, const char *format,
                        va_list arguments) {
  if (size <= 0)
    return buffer;
  sqlite3_str s = {.text = buffer, .capacity = size};
  sqlite3_str_vappendf(&s, format, arguments);
  return text_of(&s);
}

char *sqlite3_mprintf(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = sqlite3_vmprintf(format, arguments);
  va_end(arguments);
  return text;
}

char *sqlite3_snprintf(int size, char *buffer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  sqlite3_vsnprintf(size, buffer, format, arguments);
  va_end(arguments);
  return buffer;
}

void sqlite3_str_appendf(sqlite3_str *s, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  sqlite3_str_vappendf(s, format, arguments);
  va_end(arguments);
}
