/* SPDX-License-Identifier: MIT */
/*
 * Values and columns. Asking for the bytes or for their size makes a copy, in a
 * buffer that neither moves nor shrinks until the row ends. So whatever the
 * library says, no size exceeds a buffer that the application was given.
 */
#include "root.h"
#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* Stands for a column that does not exist. Nothing writes to it. */
static sqlite3_value null_value = {.db = &GLUE(no_connection),
                                   .known = ~0U,
                                   .type = SQLITE_NULL,
                                   .is_null = true};

void GLUE(init_value)(sqlite3_value *v, sqlite3 *db, ref holder, int column) {
  v->db = db;
  v->holder = holder;
  v->column = column;
  v->address = column < 0 ? holder.address : 0;
  v->known = 0;
  v->is_pinned = false;
  v->buffer = v->small;
  v->capacity = sizeof v->small;
  v->row = 0;
}

void GLUE(free_buffer)(sqlite3_value *v) {
  if (v->buffer != v->small)
    free(v->buffer);
  v->buffer = v->small;
  v->capacity = sizeof v->small;
}

/* Applications index tables by the type. */
static void set_type(sqlite3_value *v, int type) {
  v->type = type >= SQLITE_INTEGER && type < SQLITE_NULL ? type : SQLITE_NULL;
  v->known |= BIT(TYPE);
}

void GLUE(learn_type)(sqlite3_value *v, int type, union number number) {
  set_type(v, type);
  v->number = number;
  if (type == SQLITE_INTEGER || type == SQLITE_FLOAT)
    v->known |= type == SQLITE_INTEGER ? BIT(INTEGER) : BIT(REAL);
}

/* The first copy leaves room for a change of encoding, which is made in place.
 */
static bool make_room(sqlite3_value *v, size_t size) {
  if (v->is_pinned)
    return size + 2 <= v->capacity;
  if (2 * size + 2 > v->capacity) {
    GLUE(free_buffer)(v);
    char *buffer = malloc(2 * size + 2);
    if (!buffer)
      return false;
    v->buffer = buffer;
    v->capacity = 2 * size + 2;
  }
  return v->is_pinned = true;
}

static void learn_bytes(sqlite3_value *v, enum form form, struct reading r) {
  v->known = (v->known & (BIT(BLOB) - 1)) | (r.forms & -BIT(BLOB)) | 1U << form;
  v->is_null = !r.number.integer || r.size < 0 || !make_room(v, r.size) ||
               !GLUE(read)(v->buffer, r.number.integer, r.size);
  v->size = v->is_null ? 0 : r.size;
  if (!v->is_null)
    v->buffer[r.size] = v->buffer[r.size + 1U] = 0;
}

static union number ask(sqlite3_value *v, enum form form) {
  ENTER(call, v->db);
  struct reading r = INSIDE(read)(v->holder, v->column, form);
  if (form == FORM_TYPE)
    GLUE(learn_type)(v, r.type, r.number);
  else
    set_type(v, r.type);
  if (form >= FORM_BLOB)
    learn_bytes(v, form, r);
  return r.number;
}

static inline union number get(sqlite3_value *v, enum form form) {
  return v->known & 1U << form ? v->number : ask(v, form);
}

static const void *bytes_of(sqlite3_value *v, enum form form) {
  get(v, form);
  return v->is_null || (form == FORM_BLOB && !v->size) ? NULL : v->buffer;
}

static int size_of(sqlite3_value *v, enum form form) {
  get(v, form);
  return v->size;
}

static int type_of(sqlite3_value *v, enum form form) {
  get(v, form);
  return v->type;
}

static __attribute__((noinline)) sqlite3_value *first_cell(sqlite3_stmt *s,
                                                           int column) {
  ENTER(call, s->db);
  if (column < 0 || column >= s->columns) {
    /* The library notes the error. */
    INSIDE(read)(s->ref, INT_MAX, FORM_TYPE);
    return &null_value;
  }
  if (!s->cells) {
    sqlite3_value *cells = malloc(s->columns * sizeof *cells);
    if (!cells)
      return &null_value;
    for (int i = 0; i < s->columns; i++)
      GLUE(init_value)(&cells[i], s->db, s->ref, i);
    s->cells = cells;
  }
  s->cells[column].row = s->row;
  return &s->cells[column];
}

static inline sqlite3_value *cell(sqlite3_stmt *s, int column) {
  if (!s)
    return &null_value;
  if (!s->cells || (unsigned)column >= (unsigned)s->columns)
    return first_cell(s, column);
  sqlite3_value *v = &s->cells[column];
  if (v->row != s->row) {
    v->row = s->row;
    v->known = 0;
    v->is_pinned = false;
  }
  return v;
}

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define VALUE(result, name, reading)                                           \
  result sqlite3_value_##name(sqlite3_value *v) { return reading; }
#define VALUE_AND_COLUMN(result, name, reading)                                \
  VALUE(result, name, reading)                                                 \
  result sqlite3_column_##name(sqlite3_stmt *s, int column) {                  \
    return sqlite3_value_##name(cell(s, column));                              \
  }
/* NOLINTEND(bugprone-macro-parentheses) */

VALUE_AND_COLUMN(int, type, type_of(v, FORM_TYPE))
VALUE_AND_COLUMN(int, int, get(v, FORM_INTEGER).integer)
VALUE_AND_COLUMN(sqlite3_int64, int64, get(v, FORM_INTEGER).integer)
VALUE_AND_COLUMN(double, double, get(v, FORM_REAL).real)
VALUE_AND_COLUMN(const void *, blob, bytes_of(v, FORM_BLOB))
VALUE_AND_COLUMN(const unsigned char *, text, v ? bytes_of(v, FORM_TEXT) : NULL)
VALUE_AND_COLUMN(const void *, text16, v ? bytes_of(v, FORM_TEXT16) : NULL)
VALUE_AND_COLUMN(int, bytes, size_of(v, FORM_BYTES))
VALUE_AND_COLUMN(int, bytes16, size_of(v, FORM_BYTES16))
VALUE(const void *, text16le, sqlite3_value_text16(v))
VALUE(const void *, text16be, v ? bytes_of(v, FORM_TEXT16BE) : NULL)
VALUE(int, numeric_type, type_of(v, FORM_NUMERIC_TYPE))
VALUE(unsigned, subtype, get(v, FORM_SUBTYPE).integer)
VALUE(int, nochange, get(v, FORM_NOCHANGE).integer)
VALUE(int, frombind, get(v, FORM_FROMBIND).integer)
VALUE(int, encoding, get(v, FORM_ENCODING).integer)

sqlite3_value *sqlite3_column_value(sqlite3_stmt *s, int column) {
  sqlite3_value *v = cell(s, column);
  if (v != &null_value)
    v->address = ask(v, FORM_ADDRESS).integer;
  return v;
}

void *sqlite3_value_pointer(sqlite3_value *v, const char *type) {
  sqlite3 *db = v->db;
  ENTER(call, db);
  ticket t = get(v, FORM_POINTER).integer;
  struct record *r = t ? GLUE(find_record)(db, t) : NULL;
  if (!r || r->kind != POINTER || !type || !r->pointer_type ||
      strcmp(type, r->pointer_type) != 0)
    return NULL;
  if (v->column < 0)
    GLUE(hold)(&db->lent, r);
  return r->data;
}

struct scalar GLUE(pass_value)(const sqlite3 *db, const sqlite3_value *v) {
  if (!v->address)
    return (struct scalar){PUT_NULL, {0}};
  /* What a reset has ended reads as NULL. */
  return (struct scalar){
      v->holder.epoch == db->ref.epoch ? PUT_VALUE : PUT_NULL, {v->address}};
}

/* A duplicate may outlive its connection, so it has none. */
sqlite3_value *sqlite3_value_dup(const sqlite3_value *v) {
  if (!v || v == &null_value)
    return v ? &null_value : NULL;
  ENTER(call, v->db);
  sqlite3_value *copy = malloc(sizeof *copy);
  ref holder = {v->address, v->holder.epoch};
  if (!copy || !(holder.address = INSIDE(value_dup)(holder))) {
    free(copy);
    return NULL;
  }
  GLUE(init_value)(copy, &GLUE(no_connection), holder, -1);
  return copy;
}

void sqlite3_value_free(sqlite3_value *v) {
  if (!v || v == &null_value)
    return;
  INSIDE(value_free)(v->holder);
  GLUE(free_buffer)(v);
  free(v);
}
