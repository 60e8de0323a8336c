/* SPDX-License-Identifier: MIT */
/* A connection's hooks. Each is called only with the type it was set with. */
#include "root.h"

typedef int (*busy_hook)(void *, int);
typedef int (*deciding_hook)(void *);
typedef void (*update_hook)(void *, int, const char *, const char *,
                            sqlite3_int64);
typedef int (*wal_hook)(void *, sqlite3 *, const char *, int);
typedef int (*authorizer)(void *, int, const char *, const char *, const char *,
                          const char *);
typedef void (*collation_hook)(void *, sqlite3 *, int, const char *);
typedef int (*trace_hook)(unsigned, void *, void *, void *);
typedef void (*old_trace_hook)(void *, const char *);
typedef void (*profile_hook)(void *, const char *, sqlite3_uint64);

struct change {
  int code;
  void *old_data;
};

static struct change set(sqlite3 *db, enum hook hook, any_function function,
                         void *data, int number) {
  ENTER(call, db);
  struct change change = {.old_data = db->hooks[hook].data};
  /* The two kinds of trace replace each other, and share their data. */
  if (hook == HOOK_TRACE || hook == HOOK_OLD_TRACE) {
    db->hooks[HOOK_TRACE] = db->hooks[HOOK_OLD_TRACE] =
        (struct installed_hook){NULL, data};
    db->trace_mask = number;
  }
  db->hooks[hook] = (struct installed_hook){function, data};
  change.code =
      INSIDE(set_hook)(db->ref, hook, function ? db->ticket : 0, number);
  return change;
}

int sqlite3_busy_handler(sqlite3 *db, busy_hook hook, void *data) {
  return set(db, HOOK_BUSY, (any_function)hook, data, 0).code;
}

int sqlite3_busy_timeout(sqlite3 *db, int milliseconds) {
  ENTER(call, db);
  db->hooks[HOOK_BUSY] = (struct installed_hook){0};
  return INSIDE(busy_timeout)(db->ref, milliseconds);
}

void sqlite3_progress_handler(sqlite3 *db, int period, deciding_hook hook,
                              void *data) {
  set(db, HOOK_PROGRESS, period > 0 ? (any_function)hook : NULL, data, period);
}

void *sqlite3_commit_hook(sqlite3 *db, deciding_hook hook, void *data) {
  return set(db, HOOK_COMMIT, (any_function)hook, data, 0).old_data;
}

void *sqlite3_rollback_hook(sqlite3 *db, destructor hook, void *data) {
  return set(db, HOOK_ROLLBACK, (any_function)hook, data, 0).old_data;
}

void *sqlite3_update_hook(sqlite3 *db, update_hook hook, void *data) {
  return set(db, HOOK_UPDATE, (any_function)hook, data, 0).old_data;
}

void *sqlite3_wal_hook(sqlite3 *db, wal_hook hook, void *data) {
  return set(db, HOOK_WAL, (any_function)hook, data, 0).old_data;
}

int sqlite3_wal_autocheckpoint(sqlite3 *db, int frames) {
  ENTER(call, db);
  db->hooks[HOOK_WAL] = (struct installed_hook){0};
  return INSIDE(wal_autocheckpoint)(db->ref, frames);
}

int sqlite3_set_authorizer(sqlite3 *db, authorizer hook, void *data) {
  return set(db, HOOK_AUTHORIZER, (any_function)hook, data, 0).code;
}

int sqlite3_collation_needed(sqlite3 *db, void *data, collation_hook hook) {
  return set(db, HOOK_COLLATION, (any_function)hook, data, 0).code;
}

int sqlite3_trace_v2(sqlite3 *db, unsigned mask, trace_hook hook, void *data) {
  return set(db, HOOK_TRACE, (any_function)hook, data, mask).code;
}

void *sqlite3_trace(sqlite3 *db, old_trace_hook hook, void *data) {
  return set(db, HOOK_OLD_TRACE, (any_function)hook, data, 0).old_data;
}

void *sqlite3_profile(sqlite3 *db, profile_hook hook, void *data) {
  return set(db, HOOK_PROFILE, (any_function)hook, data, 0).old_data;
}

static struct installed_hook installed(const sqlite3 *db, unsigned hook) {
  return db && hook < HOOK_COUNT ? db->hooks[hook] : (struct installed_hook){0};
}

static int refuse(void) {
  lbox_sqlite_broke_the_rules();
  return 1;
}

int ON(event)(ticket connection, enum hook hook, int number) {
  struct installed_hook h = installed(GLUE(find_connection)(connection), hook);
  SUSPEND();
  switch (h.function ? hook : HOOK_COUNT) {
  case HOOK_BUSY:
    return ((busy_hook)h.function)(h.data, number);
  case HOOK_PROGRESS:
  case HOOK_COMMIT:
    return ((deciding_hook)h.function)(h.data);
  case HOOK_ROLLBACK:
    ((destructor)h.function)(h.data);
    return 0;
  default:
    return refuse();
  }
}

int ON(named_event)(ticket connection, enum hook hook, int code,
                    sqlite3_int64 number, const char *a, const char *b,
                    const char *c, const char *d) {
  sqlite3 *db = GLUE(find_connection)(connection);
  struct installed_hook h = installed(db, hook);
  SUSPEND();
  switch (h.function ? hook : HOOK_COUNT) {
  case HOOK_AUTHORIZER:
    return ((authorizer)h.function)(h.data, code, a, b, c, d);
  case HOOK_WAL:
    return ((wal_hook)h.function)(h.data, db, a, code);
  case HOOK_UPDATE:
    ((update_hook)h.function)(h.data, code, a, b, number);
    return 0;
  case HOOK_COLLATION:
    ((collation_hook)h.function)(h.data, db, code, a);
    return 0;
  case HOOK_OLD_TRACE:
    ((old_trace_hook)h.function)(h.data, a);
    return 0;
  case HOOK_PROFILE:
    ((profile_hook)h.function)(h.data, a, number);
    return 0;
  default:
    return refuse();
  }
}

/*
 * The statement that the application is running, or else a record for one of
 * the library's own. That is kept, so that its events show the same pointer.
 */
static sqlite3_stmt *traced_statement(sqlite3 *db, struct shape shape) {
  sqlite3_stmt *s = GLUE(innermost)->statement;
  if (s && s->ref.address == shape.address)
    return s;
  for (s = db->visitors; s && s->ref.address != shape.address;)
    s = s->next;
  if (!s && !(s = GLUE(add_statement)(db, &db->visitors, shape)))
    return NULL;
  s->state = RUNNING;
  if (!s->loans && shape.parameters >= 0)
    s->parameters = shape.parameters;
  return s;
}

int ON(trace)(ticket connection, unsigned event, struct shape shape,
              const char *text, sqlite3_int64 time) {
  sqlite3 *db = GLUE(find_connection)(connection);
  struct installed_hook h = installed(db, HOOK_TRACE);
  if (!h.function || !(event & db->trace_mask) || event & (event - 1) ||
      event > SQLITE_TRACE_CLOSE)
    return refuse();
  trace_hook hook = (trace_hook)h.function;
  if (event == SQLITE_TRACE_CLOSE) {
    SUSPEND();
    return hook(event, h.data, db, NULL);
  }

  sqlite3_stmt *s = traced_statement(db, shape);
  if (!s)
    return 0;
  /* A new row would end the copies that the outer hook is reading. */
  if (s->is_being_traced)
    return refuse();
  GLUE(begin_row)(s, shape.columns);
  s->is_being_traced = true;
  SUSPEND();
  int result = hook(event, h.data, s,
                    event == SQLITE_TRACE_PROFILE ? (void *)&time
                    : event == SQLITE_TRACE_STMT  ? (void *)text
                                                  : NULL);
  s->is_being_traced = false;
  return result;
}
