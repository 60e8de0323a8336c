/* SPDX-License-Identifier: MIT */
/*
 * In the compartment: what stands in for the application's functions and
 * collations. A context lives only during a call, so it cannot be stale.
 */
#include "inside.h"

void INSIDE(destroy)(void *record) { ON(destroy)((ticket)record); }

int INSIDE(result)(ref context, struct scalar value) {
  sqlite3_context *c = object_of(context);
  sqlite3_int64 integer = value.number.integer;
  switch (value.put) {
  case PUT_NULL:
    sqlite3_result_null(c);
    break;
  case PUT_INTEGER:
    sqlite3_result_int64(c, integer);
    break;
  case PUT_REAL:
    sqlite3_result_double(c, value.number.real);
    break;
  case PUT_ZEROS:
    return sqlite3_result_zeroblob64(c, integer);
  case PUT_VALUE:
    sqlite3_result_value(c, (void *)integer);
    break;
  case PUT_POINTER:
    sqlite3_result_pointer(c, (void *)integer, POINTER_TYPE, INSIDE(destroy));
    break;
  case PUT_SUBTYPE:
    sqlite3_result_subtype(c, integer);
    break;
  case PUT_ERROR_CODE:
    sqlite3_result_error_code(c, integer);
    break;
  case PUT_TOO_BIG:
    sqlite3_result_error_toobig(c);
    break;
  case PUT_NO_MEMORY:
    sqlite3_result_error_nomem(c);
    break;
  }
  return SQLITE_OK;
}

void INSIDE(result_bytes)(ref context, const void *bytes, size_t copied,
                          uint64_t size, int encoding) {
  (void)copied;
  sqlite3_context *c = object_of(context);
  if (encoding == RAW_BYTES)
    sqlite3_result_blob64(c, bytes, size, SQLITE_TRANSIENT);
  else
    sqlite3_result_text64(c, bytes, size, SQLITE_TRANSIENT, encoding);
}

void INSIDE(result_error)(ref context, const char *text, int size) {
  sqlite3_result_error(object_of(context), text, size);
}

bool INSIDE(set_aggregate)(ref context, ticket aggregate) {
  ticket *place = sqlite3_aggregate_context(object_of(context), sizeof *place);
  if (place)
    *place = aggregate;
  return place;
}

void INSIDE(set_auxdata)(ref context, int index, ticket data) {
  sqlite3_set_auxdata(object_of(context), index, (void *)data, INSIDE(destroy));
}

ticket INSIDE(get_auxdata)(ref context, int index) {
  return (ticket)sqlite3_get_auxdata(object_of(context), index);
}

/* Numbers go along with the call and come back with it, which saves gates. */
static void call(enum method method, sqlite3_context *c, int count,
                 sqlite3_value **values) {
  struct argument arguments[count + 1];

  for (int i = 0; i < count; i++) {
    struct argument a = {
        (uintptr_t)values[i], sqlite3_value_type(values[i]), {0}};
    if (a.type == SQLITE_INTEGER)
      a.number.integer = sqlite3_value_int64(values[i]);
    else if (a.type == SQLITE_FLOAT)
      a.number.real = sqlite3_value_double(values[i]);
    arguments[i] = a;
  }
  ticket *aggregate = method == SCALAR ? NULL : sqlite3_aggregate_context(c, 0);
  struct scalar result =
      ON(call)((ticket)sqlite3_user_data(c), method, (uintptr_t)c,
               aggregate ? *aggregate : 0, count, (uintptr_t)arguments);
  INSIDE(result)((ref){(uintptr_t)c, 0}, result);
}

static void call_scalar(sqlite3_context *c, int count, sqlite3_value **values) {
  call(SCALAR, c, count, values);
}

static void call_step(sqlite3_context *c, int count, sqlite3_value **values) {
  call(STEP, c, count, values);
}

static void call_inverse(sqlite3_context *c, int count,
                         sqlite3_value **values) {
  call(INVERSE, c, count, values);
}

static void call_final(sqlite3_context *c) { call(FINAL, c, 0, NULL); }
static void call_current(sqlite3_context *c) { call(CURRENT, c, 0, NULL); }

int INSIDE(create_function)(ref db, const char *name, int arguments, int flags,
                            ticket function, unsigned methods) {
#define IF(method, stand_in) (methods & 1 << (method) ? (stand_in) : NULL)
  if (is_stale(db))
    return FAULT;
  if (methods & 1 << SCALAR)
    return sqlite3_create_function_v2(
        object_of(db), name, arguments, flags, (void *)function, call_scalar,
        IF(STEP, call_step), IF(FINAL, call_final), INSIDE(destroy));
  return sqlite3_create_window_function(
      object_of(db), name, arguments, flags, (void *)function,
      IF(STEP, call_step), IF(FINAL, call_final), IF(CURRENT, call_current),
      IF(INVERSE, call_inverse), INSIDE(destroy));
}

static int compare(void *collation, int left_size, const void *left,
                   int right_size, const void *right) {
  return ON(compare)((ticket)collation, left, left_size, right, right_size);
}

int INSIDE(create_collation)(ref db, const char *name, int encoding,
                             ticket collation, bool compares) {
  return is_stale(db) ? FAULT
                      : sqlite3_create_collation_v2(
                            object_of(db), name, encoding, (void *)collation,
                            compares ? compare : NULL, INSIDE(destroy));
}
