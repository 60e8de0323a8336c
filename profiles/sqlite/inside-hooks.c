/* SPDX-License-Identifier: MIT */
/* In the compartment: what stands in for a connection's hooks. */
#include "inside.h"

static int busy(void *connection, int tries) {
  return ON(event)((ticket)connection, HOOK_BUSY, tries);
}

static int progress(void *connection) {
  return ON(event)((ticket)connection, HOOK_PROGRESS, 0);
}

static int commit(void *connection) {
  return ON(event)((ticket)connection, HOOK_COMMIT, 0);
}

static void rollback(void *connection) {
  ON(event)((ticket)connection, HOOK_ROLLBACK, 0);
}

static int send(void *connection, enum hook hook, int code,
                sqlite3_int64 number, const char *a, const char *b) {
  return ON(named_event)((ticket)connection, hook, code, number, a, b, 0, 0);
}

static void update(void *connection, int operation, const char *schema,
                   const char *table, sqlite3_int64 row) {
  send(connection, HOOK_UPDATE, operation, row, schema, table);
}

static int wal(void *connection, sqlite3 *db, const char *schema, int frames) {
  (void)db;
  return send(connection, HOOK_WAL, frames, 0, schema, NULL);
}

static void collation(void *connection, sqlite3 *db, int encoding,
                      const char *name) {
  (void)db;
  send(connection, HOOK_COLLATION, encoding, 0, name, NULL);
}

static void old_trace(void *connection, const char *sql) {
  send(connection, HOOK_OLD_TRACE, 0, 0, sql, NULL);
}

static void profile(void *connection, const char *sql, sqlite3_uint64 time) {
  send(connection, HOOK_PROFILE, 0, time, sql, NULL);
}

static int authorize(void *connection, int action, const char *a, const char *b,
                     const char *c, const char *d) {
  return ON(named_event)((ticket)connection, HOOK_AUTHORIZER, action, 0, a, b,
                         c, d);
}

static int trace(unsigned event, void *connection, void *object, void *detail) {
  return ON(trace)(
      (ticket)connection, event,
      INSIDE(shape_of)(event == SQLITE_TRACE_CLOSE ? NULL : object),
      event == SQLITE_TRACE_STMT ? detail : NULL,
      event == SQLITE_TRACE_PROFILE ? *(sqlite3_int64 *)detail : 0);
}

int INSIDE(set_hook)(ref db, enum hook hook, ticket connection, int number) {
#define WITH(stand_in) connection ? (stand_in) : NULL, (void *)connection
  if (is_stale(db))
    return FAULT;
  sqlite3 *d = object_of(db);
  switch (hook) {
  case HOOK_BUSY:
    return sqlite3_busy_handler(d, WITH(busy));
  case HOOK_AUTHORIZER:
    return sqlite3_set_authorizer(d, WITH(authorize));
  case HOOK_TRACE:
    return sqlite3_trace_v2(d, number, WITH(trace));
  case HOOK_COLLATION:
    return sqlite3_collation_needed(d, (void *)connection,
                                    connection ? collation : NULL);
  case HOOK_PROGRESS:
    sqlite3_progress_handler(d, number, WITH(progress));
    break;
  case HOOK_COMMIT:
    sqlite3_commit_hook(d, WITH(commit));
    break;
  case HOOK_ROLLBACK:
    sqlite3_rollback_hook(d, WITH(rollback));
    break;
  case HOOK_UPDATE:
    sqlite3_update_hook(d, WITH(update));
    break;
  case HOOK_WAL:
    sqlite3_wal_hook(d, WITH(wal));
    break;
  case HOOK_OLD_TRACE:
    sqlite3_trace(d, WITH(old_trace));
    break;
  default:
    sqlite3_profile(d, WITH(profile));
  }
  return SQLITE_OK;
}

int INSIDE(busy_timeout)(ref db, int milliseconds) {
  return is_stale(db) ? FAULT
                      : sqlite3_busy_timeout(object_of(db), milliseconds);
}

int INSIDE(wal_autocheckpoint)(ref db, int frames) {
  return is_stale(db) ? FAULT
                      : sqlite3_wal_autocheckpoint(object_of(db), frames);
}
