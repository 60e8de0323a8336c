/* SPDX-License-Identifier: MIT */
/* In the compartment: statements, their parameters, and values. */
#include "inside.h"
#include <string.h>

struct shape INSIDE(shape_of)(sqlite3_stmt *s) {
  return (struct shape){(uintptr_t)s, sqlite3_column_count(s),
                        sqlite3_bind_parameter_count(s)};
}

/* Negative flags ask for the first version of the function. */
struct prepared INSIDE(prepare)(ref db, const char *sql, int size,
                                bool is_too_long, int64_t flags,
                                const char **tail) {
  if (is_stale(db))
    return (struct prepared){.code = FAULT};
  sqlite3_stmt *s = NULL;
  /* Given a size, SQLite checks it against its limit and makes a copy. */
  size = is_too_long ? size : -1;
  int code =
      flags < 0 ? sqlite3_prepare(object_of(db), sql, size, &s, tail)
                : sqlite3_prepare_v3(object_of(db), sql, size, flags, &s, tail);
  return (struct prepared){INSIDE(shape_of)(s), code};
}

struct stepped INSIDE(step)(ref statement) {
  if (is_stale(statement))
    return (struct stepped){FAULT, 0};
  int code = sqlite3_step(object_of(statement));
  return (struct stepped){code, sqlite3_column_count(object_of(statement))};
}

int INSIDE(reset)(ref statement) {
  return is_stale(statement) ? FAULT : sqlite3_reset(object_of(statement));
}

int INSIDE(finalize)(ref statement) {
  return is_stale(statement) ? FAULT : sqlite3_finalize(object_of(statement));
}

int INSIDE(clear_bindings)(ref statement) {
  return is_stale(statement) ? FAULT
                             : sqlite3_clear_bindings(object_of(statement));
}

int INSIDE(data_count)(ref statement) {
  return is_stale(statement) ? 0 : sqlite3_data_count(object_of(statement));
}

struct span INSIDE(expanded_sql)(ref statement) {
  char *sql =
      is_stale(statement) ? NULL : sqlite3_expanded_sql(object_of(statement));
  return (struct span){(uintptr_t)sql, sql ? strlen(sql) : 0};
}

int INSIDE(bind)(ref statement, int index, enum put put, union number number) {
  if (is_stale(statement))
    return FAULT;
  sqlite3_stmt *s = object_of(statement);
  switch (put) {
  case PUT_INTEGER:
    return sqlite3_bind_int64(s, index, number.integer);
  case PUT_REAL:
    return sqlite3_bind_double(s, index, number.real);
  case PUT_ZEROS:
    return sqlite3_bind_zeroblob64(s, index, number.integer);
  case PUT_VALUE:
    return sqlite3_bind_value(s, index, (void *)number.integer);
  case PUT_POINTER:
    return sqlite3_bind_pointer(s, index, (void *)number.integer, POINTER_TYPE,
                                INSIDE(destroy));
  default:
    return sqlite3_bind_null(s, index);
  }
}

int INSIDE(bind_bytes)(ref statement, int index, const void *bytes,
                       size_t copied, uint64_t size, int encoding) {
  (void)copied;
  if (is_stale(statement))
    return FAULT;
  sqlite3_stmt *s = object_of(statement);
  return encoding == RAW_BYTES
             ? sqlite3_bind_blob64(s, index, bytes, size, SQLITE_TRANSIENT)
             : sqlite3_bind_text64(s, index, bytes, size, SQLITE_TRANSIENT,
                                   encoding);
}

static struct reading integer(sqlite3_int64 number) {
  return (struct reading){.number.integer = number};
}

static struct reading bytes(const void *start, int size, unsigned forms) {
  return (struct reading){{(intptr_t)start}, size, .forms = forms};
}

static struct reading read_text(sqlite3_value *v, int encoding) {
  const void *start;
  if (encoding == SQLITE_UTF8) {
    start = sqlite3_value_text(v);
    return bytes(start, sqlite3_value_bytes(v), BIT(TEXT) | BIT(BYTES));
  }
  bool is_big = encoding == SQLITE_UTF16BE;
  start = is_big ? sqlite3_value_text16be(v) : sqlite3_value_text16(v);
  return bytes(start, sqlite3_value_bytes16(v),
               (is_big ? BIT(TEXT16BE) : BIT(TEXT16)) | BIT(BYTES16));
}

static struct reading read_blob(sqlite3_value *v) {
  const void *start = sqlite3_value_blob(v);
  return bytes(start, sqlite3_value_bytes(v), BIT(BLOB) | BIT(BYTES));
}

/* Asking for a size converts text, but not what has been a blob. */
static struct reading read_sized(sqlite3_value *v, bool is_wide) {
  (void)(is_wide ? sqlite3_value_bytes16(v) : sqlite3_value_bytes(v));
  int encoding = sqlite3_value_encoding(v);
  return sqlite3_value_type(v) == SQLITE_BLOB ||
                 is_wide == (encoding == SQLITE_UTF8)
             ? read_blob(v)
             : read_text(v, encoding);
}

static struct reading read_value(sqlite3_value *v, enum form form) {
  switch (form) {
  case FORM_TYPE:
    switch (sqlite3_value_type(v)) {
    case SQLITE_INTEGER:
      return integer(sqlite3_value_int64(v));
    case SQLITE_FLOAT:
      return (struct reading){.number.real = sqlite3_value_double(v)};
    default:
      return integer(0);
    }
  case FORM_INTEGER:
    return integer(sqlite3_value_int64(v));
  case FORM_REAL:
    return (struct reading){.number.real = sqlite3_value_double(v)};
  case FORM_NUMERIC_TYPE:
    return integer(sqlite3_value_numeric_type(v));
  case FORM_SUBTYPE:
    return integer(sqlite3_value_subtype(v));
  case FORM_NOCHANGE:
    return integer(sqlite3_value_nochange(v));
  case FORM_FROMBIND:
    return integer(sqlite3_value_frombind(v));
  case FORM_ENCODING:
    return integer(sqlite3_value_encoding(v));
  case FORM_ADDRESS:
    return integer((intptr_t)v);
  case FORM_POINTER:
    return integer((intptr_t)sqlite3_value_pointer(v, POINTER_TYPE));
  case FORM_BLOB:
    return read_blob(v);
  case FORM_TEXT:
    return read_text(v, SQLITE_UTF8);
  case FORM_TEXT16:
    return read_text(v, SQLITE_UTF16LE);
  case FORM_TEXT16BE:
    return read_text(v, SQLITE_UTF16BE);
  default:
    return read_sized(v, form == FORM_BYTES16);
  }
}

struct reading INSIDE(read)(ref holder, int column, enum form form) {
  if (is_stale(holder))
    return (struct reading){.type = SQLITE_NULL};
  void *object = object_of(holder);
  sqlite3_value *v = column < 0 ? object : sqlite3_column_value(object, column);
  struct reading reading = read_value(v, form);
  /* A column function also notes a conversion that ran out of memory. */
  reading.type = column >= 0 && form >= FORM_BLOB && !reading.number.integer
                     ? sqlite3_column_type(object, column)
                     : sqlite3_value_type(v);
  return reading;
}

uintptr_t INSIDE(value_dup)(ref value) {
  return is_stale(value) ? 0 : (uintptr_t)sqlite3_value_dup(object_of(value));
}

void INSIDE(value_free)(ref value) {
  if (!is_stale(value))
    sqlite3_value_free(object_of(value));
}
