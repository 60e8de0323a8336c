// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// A connection's hooks, which carry no marks.
// RUN: %{same} && same
// RUN: FileCheck %s < boxed.out
#include "Inputs/show.h"

static sqlite3 *db;
static sqlite3_stmt *own;

static int busy(void *holder, int tries) {
  SHOW(tries);
  if (tries == 2 && holder)
    run(holder, "COMMIT");
  return tries < 3;
}

static int progress(void *calls) {
  if (++*(int *)calls == 5)
    sqlite3_interrupt(db);
  return *(int *)calls == 2;
}

static int commit(void *verdict) {
  return SHOW_TEXT(verdict), *(char *)verdict == 'n';
}
static void rollback(void *label) { SHOW_TEXT(label); }

static void update(void *label, int what, const char *schema, const char *table,
                   sqlite3_int64 row) {
  printf("%s %d %s %s %lld\n", (char *)label, what, schema, table, row);
}

static int wal(void *label, sqlite3 *writer, const char *schema, int frames) {
  int all, done;
  MUST(writer == db);
  OK(sqlite3_wal_checkpoint_v2(writer, schema, SQLITE_CHECKPOINT_FULL, &all,
                               &done));
  printf("%s %s %d %d %d\n", (char *)label, schema, frames, all, done);
  return SQLITE_OK;
}

static int authorize(void *label, int action, const char *a, const char *b,
                     const char *c, const char *d) {
  printf("%s %d %s %s %s %s\n", (char *)label, action, a ? a : "-", b ? b : "-",
         c ? c : "-", d ? d : "-");
  return action == SQLITE_DELETE ? SQLITE_DENY
         : action == SQLITE_READ ? SQLITE_IGNORE
                                 : SQLITE_OK;
}

static int trace(unsigned event, void *label, void *object, void *detail) {
  static void *started;
  printf("%s %u %s\n", (char *)label, event,
         object == own  ? "own"
         : object == db ? "db"
                        : "other");
  if (event == SQLITE_TRACE_STMT) {
    char *sql = sqlite3_expanded_sql(started = object);
    printf("%s is %s\n", (char *)detail, sql);
    sqlite3_free(sql);
  } else if (event == SQLITE_TRACE_ROW) {
    SHOW_TEXT(sqlite3_column_text(object, 0));
  } else if (event == SQLITE_TRACE_PROFILE) {
    MUST(object == started && *(sqlite3_int64 *)detail < 1LL << 50);
  }
  return 0;
}

static void old_trace(void *label, const char *sql) { show_text(label, sql); }
static void profile(void *label, const char *sql, sqlite3_uint64 time) {
  show_text(label, sql);
}

static void wait_for_lock(void) {
  sqlite3 *holder = connect_to("data/a.db");
  run(holder, "BEGIN EXCLUSIVE");
  OK(sqlite3_busy_handler(db, busy, NULL));
  // CHECK: -> 5 database is locked
  query(db, "INSERT INTO t VALUES (1)");
  OK(sqlite3_busy_timeout(db, 1));
  query(db, "INSERT INTO t VALUES (1)");
  sqlite3_stmt *s = prepare(db, "INSERT INTO t VALUES (?)");
  OK(sqlite3_bind_text(s, 1, "retried", -1, SQLITE_STATIC));
  SHOW(sqlite3_step(s));
  OK(sqlite3_busy_handler(db, busy, holder));
  SHOW(sqlite3_step(s));
  OK(sqlite3_finalize(s));
  OK(sqlite3_close(holder));
}

int main(void) {
  db = connect_to("data/a.db");
  run(db, "CREATE TABLE t(a)");
  wait_for_lock();

  int calls = 0;
  sqlite3_progress_handler(db, 50, progress, &calls);
  query(db, COUNT_TO(1e9) "SELECT count(*) FROM c");
  query(db, COUNT_TO(1e9) "SELECT count(*) FROM c");
  // CHECK: calls = 5
  SHOW(calls);
  sqlite3_progress_handler(db, 0, progress, NULL);

  SHOW_TEXT(sqlite3_commit_hook(db, commit, "no"));
  SHOW_TEXT(sqlite3_rollback_hook(db, rollback, "rolled back"));
  SHOW_TEXT(sqlite3_update_hook(db, update, "update"));
  // CHECK: update 18 main t 2
  // CHECK: label = rolled back
  query(db, "INSERT INTO t VALUES (2)");
  SHOW_TEXT(sqlite3_commit_hook(db, commit, "yes"));
  query(db, "UPDATE t SET rowid = 1 << 40");
  SHOW_TEXT(sqlite3_commit_hook(db, NULL, NULL));
  SHOW_TEXT(sqlite3_update_hook(db, NULL, NULL));

  query(db, "PRAGMA journal_mode = WAL");
  sqlite3_wal_hook(db, wal, "wal");
  // CHECK: wal main 1 1 1
  query(db, "INSERT INTO t VALUES (3)");
  SHOW_TEXT(sqlite3_wal_hook(db, wal, "replaced"));
  OK(sqlite3_wal_autocheckpoint(db, 10));
  query(db, "INSERT INTO t VALUES (4)");
  OK(sqlite3_wal_checkpoint(db, NULL));

  OK(sqlite3_set_authorizer(db, authorize, "may"));
  // CHECK: DELETE FROM t -> 23 not authorized
  query(db, "SELECT a FROM t LIMIT 1; DELETE FROM t");
  OK(sqlite3_set_authorizer(db, NULL, NULL));

  SHOW_TEXT(sqlite3_trace(db, old_trace, "old"));
  SHOW_TEXT(sqlite3_profile(db, profile, "profile"));
  query(db, "SELECT 1");
  SHOW_TEXT(sqlite3_profile(db, NULL, NULL));
  OK(sqlite3_trace_v2(db, 15, trace, "trace"));
  own = prepare(db, "SELECT a || ? FROM t");
  OK(sqlite3_bind_text(own, 1, "!", 1, SQLITE_STATIC));
  // CHECK: trace 1 own
  // CHECK: SELECT a || '!' FROM t
  MUST(sqlite3_step(own) == SQLITE_ROW && sqlite3_step(own) == SQLITE_ROW);
  OK(sqlite3_reset(own));
  query(db, "SELECT a FROM t; SELECT 1, 2");
  OK(sqlite3_finalize(own));
  own = NULL;
  // CHECK: trace 8 db
  OK(sqlite3_close(db));
}
