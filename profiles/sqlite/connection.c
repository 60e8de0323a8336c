/* SPDX-License-Identifier: MIT */
/* Opening and closing, and the functions that are only forwarded. */
#include "root.h"
#include <stdlib.h>

const char sqlite3_version[] = SQLITE_VERSION;

sqlite3 GLUE(no_connection);
sqlite3_stmt GLUE(no_statement) = {.db = &GLUE(no_connection)};

#define PRESENT_sqlite3 connection_or_none
#define PRESENT_sqlite3_stmt statement_or_none
#define PRESENT_sqlite3_backup
#define LOCKED_sqlite3 ENTER(call, object)
#define LOCKED_sqlite3_stmt ENTER(call, object->db)
#define LOCKED(record) LOCKED_##record
#define UNLOCKED(record)
#define PLAIN_STRING(name) const char *name
#define PLAIN_OUT(name) int *name /* NOLINT(bugprone-macro-parentheses) */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define DEFINE(record, locking, result, name, fault, parameters, arguments)    \
  result sqlite3_##name(record *given SPLICE parameters) {                     \
    record *object = PRESENT_##record(given);                                  \
    locking(record);                                                           \
    return INSIDE(name)(object->ref SPLICE arguments);                         \
  }
/* NOLINTEND(bugprone-macro-parentheses) */
FORWARDS(DEFINE, const char *, PLAIN_STRING, PLAIN_OUT)

int sqlite3_open_v2(const char *path, sqlite3 **result, int flags,
                    const char *vfs) {
  static _Atomic uint64_t opens;
  sqlite3 *db = *result = calloc(1, sizeof *db);
  if (!db)
    return SQLITE_NOMEM;
  uint64_t serial = ++opens;
  struct opened opened = INSIDE(open)(path, flags, vfs, serial);
  if (!opened.db.address) {
    free(db);
    *result = NULL;
    return opened.code ? opened.code : FAULT;
  }
  db->ref = opened.db;
  /* No ticket is 0. */
  db->ticket = (serial | 1U << 31) << 32;
  db->length_limit = opened.length_limit;
  db->sql_limit = opened.sql_limit;
  db->is_unshared = flags & SQLITE_OPEN_NOMUTEX ||
                    !(flags & SQLITE_OPEN_FULLMUTEX || GLUE(is_serialized));
  return opened.code;
}

int sqlite3_open(const char *path, sqlite3 **result) {
  return sqlite3_open_v2(path, result,
                         SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, NULL);
}

/* Records are left only after a fault, or if the library forgot them. */
void GLUE(free_connection)(sqlite3 *db) {
  for (uint32_t i = 0; i < db->place_count; i++)
    if (db->places[i].record)
      GLUE(drop_record)(db, db->places[i].record);
  while (db->visitors)
    GLUE(free_statement)(db->visitors);
  free(db->places);
  free(db);
}

static int close_connection(sqlite3 *db, bool may_linger) {
  if (!db)
    return SQLITE_OK;
  ENTER(call, db);
  int code = INSIDE(close)(db->ref, may_linger);
  /* An application may try again after a failure, but not after a success. */
  db->is_closed |= code == SQLITE_OK;
  return code;
}

int sqlite3_close(sqlite3 *db) { return close_connection(db, false); }
int sqlite3_close_v2(sqlite3 *db) { return close_connection(db, true); }

const char *sqlite3_errmsg(sqlite3 *db) {
  db = connection_or_none(db);
  ENTER(call, db);
  const char *message = INSIDE(errmsg)(db->ref);
  return message ? message : "SQLite's compartment has faulted or been reset";
}

void sqlite3_interrupt(sqlite3 *db) { INSIDE(interrupt)(db->ref); }

void sqlite3_set_last_insert_rowid(sqlite3 *db, sqlite3_int64 row) {
  ENTER(call, db);
  INSIDE(set_last_insert_rowid)(db->ref, row);
}

int sqlite3_limit(sqlite3 *db, int which, int value) {
  ENTER(call, db);
  int old = INSIDE(limit)(db->ref, which, value);
  if (which == SQLITE_LIMIT_LENGTH)
    db->length_limit = INSIDE(limit)(db->ref, which, -1);
  if (which == SQLITE_LIMIT_SQL_LENGTH)
    db->sql_limit = INSIDE(limit)(db->ref, which, -1);
  return old;
}

int sqlite3_table_column_metadata(sqlite3 *db, const char *schema,
                                  const char *table, const char *column,
                                  const char **type, const char **collation,
                                  int *not_null, int *is_key, int *increments) {
  ENTER(call, db);
  return INSIDE(describe)(db->ref, schema, table, column, type, collation,
                          not_null, is_key, increments);
}
