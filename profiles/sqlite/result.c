/* SPDX-License-Identifier: MIT */
/* A function's result. A number waits in the context, which saves a gate. */
#include "root.h"

static void keep(sqlite3_context *c, enum put put, union number number) {
  c->pending = (struct scalar){put, number};
}

/*
 * Returns the library's context, brought up to date. This needs an open call,
 * since a new result may destroy the old.
 */
static ref flush(sqlite3_context *c) {
  struct scalar pending = c->pending;
  c->pending.put = PUT_NOTHING;
  if (pending.put != PUT_NOTHING)
    INSIDE(result)(c->ref, pending);
  return c->ref;
}

static int send(sqlite3_context *c, enum put put, sqlite3_int64 number) {
  ENTER(call, c->db);
  return INSIDE(result)(flush(c), (struct scalar){put, {number}});
}

void sqlite3_result_null(sqlite3_context *c) {
  keep(c, PUT_NULL, (union number){0});
}

void sqlite3_result_int(sqlite3_context *c, int value) {
  keep(c, PUT_INTEGER, (union number){value});
}

void sqlite3_result_int64(sqlite3_context *c, sqlite3_int64 value) {
  keep(c, PUT_INTEGER, (union number){value});
}

void sqlite3_result_double(sqlite3_context *c, double value) {
  keep(c, PUT_REAL, (union number){.real = value});
}

int sqlite3_result_zeroblob64(sqlite3_context *c, sqlite3_uint64 size) {
  return send(c, PUT_ZEROS, size);
}

void sqlite3_result_zeroblob(sqlite3_context *c, int size) {
  send(c, PUT_ZEROS, size < 0 ? 0 : size);
}

void sqlite3_result_subtype(sqlite3_context *c, unsigned subtype) {
  send(c, PUT_SUBTYPE, subtype);
}

void sqlite3_result_value(sqlite3_context *c, sqlite3_value *v) {
  ENTER(call, c->db);
  INSIDE(result)(flush(c), GLUE(pass_value)(c->db, v));
}

void sqlite3_result_pointer(sqlite3_context *c, void *pointer, const char *type,
                            destructor destroy) {
  struct record fields = {.kind = POINTER,
                          .data = pointer,
                          .destroy = destroy,
                          .pointer_type = type};
  struct record *r = GLUE(add_record)(c->db, &c->held, fields, NULL);
  send(c, r ? PUT_POINTER : PUT_NO_MEMORY, r ? r->ticket : 0);
}

void sqlite3_result_error(sqlite3_context *c, const char *text, int size) {
  ENTER(call, c->db);
  INSIDE(result_error)(flush(c), text, size);
}

void sqlite3_result_error_code(sqlite3_context *c, int code) {
  send(c, PUT_ERROR_CODE, code);
}

void sqlite3_result_error_toobig(sqlite3_context *c) {
  send(c, PUT_TOO_BIG, 0);
}

void sqlite3_result_error_nomem(sqlite3_context *c) {
  send(c, PUT_NO_MEMORY, 0);
}

/* The function may go on using the buffer until it returns. */
static void send_bytes(sqlite3_context *c, const void *data, uint64_t size,
                       destructor destroy, int encoding) {
  ENTER(call, c->db);
  INSIDE(result_bytes)
  (flush(c), data, size_to_copy(c->db, size), size, encoding);
  if (!data || !is_destructor(destroy))
    return;
  dispose(c->result, c->destroy_result);
  c->result = (void *)data;
  c->destroy_result = destroy;
}

void sqlite3_result_blob64(sqlite3_context *c, const void *data,
                           sqlite3_uint64 size, destructor destroy) {
  send_bytes(c, data, size, destroy, RAW_BYTES);
}

void sqlite3_result_text64(sqlite3_context *c, const char *text,
                           sqlite3_uint64 size, destructor destroy,
                           unsigned char encoding) {
  send_bytes(c, text, size, destroy, encoding);
}

#define RESULT(name, type, encoding)                                           \
  void sqlite3_result_##name(sqlite3_context *c, const type *data, int size,   \
                             destructor destroy) {                             \
    send_bytes(c, data, GLUE(measure)(data, size, encoding), destroy,          \
               encoding);                                                      \
  }

RESULT(blob, void, RAW_BYTES)
RESULT(text, char, SQLITE_UTF8)
RESULT(text16, void, SQLITE_UTF16)
RESULT(text16le, void, SQLITE_UTF16LE)
RESULT(text16be, void, SQLITE_UTF16BE)
