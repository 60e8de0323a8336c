// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Two threads write and read one database in WAL mode: with a connection each,
// with one between them, and with one statement between them.
// RUN: %{fresh} && mkdir data && %{cc} %{in-box} %s -o boxed
// RUN: lbox-run --cpus 2 ./boxed 2>&1 | FileCheck %s --implicit-check-not={{.}}
#include "Inputs/show.h"
#include <pthread.h>

enum { ROUNDS = 50 };

static sqlite3 *shared;
static sqlite3_stmt *shared_insert;
static pthread_barrier_t barrier;
static long calls;

// The connection's lock is all that guards the count.
static void count_call(sqlite3_context *c, int count, sqlite3_value **args) {
  long before = calls;
  sched_yield();
  calls = before + 1;
  sqlite3_result_value(c, args[0]);
}

static int keep_waiting(void *unused, int tries) { return sqlite3_sleep(1); }

static sqlite3 *join_in(void) {
  sqlite3 *db = connect_to("data/a.db");
  OK(sqlite3_busy_handler(db, keep_waiting, NULL));
  run(db, "PRAGMA synchronous = OFF; PRAGMA wal_autocheckpoint = 50");
  return db;
}

static void write_and_read(sqlite3 *db, const char *sql, const char *name) {
  sqlite3_stmt *insert = prepare(db, sql);
  sqlite3_stmt *last = prepare(db, "SELECT max(n), who FROM t WHERE who = ?");
  OK(sqlite3_bind_text(insert, 1, name, -1, SQLITE_STATIC));
  OK(sqlite3_bind_text(last, 1, name, -1, SQLITE_TRANSIENT));
  pthread_barrier_wait(&barrier);
  for (int n = 1; n <= ROUNDS; n++) {
    OK(sqlite3_bind_int(insert, 2, n));
    MUST(sqlite3_step(insert) == SQLITE_DONE);
    OK(sqlite3_reset(insert));
    MUST(sqlite3_step(last) == SQLITE_ROW && sqlite3_column_int(last, 0) == n);
    MUST(!strcmp((const char *)sqlite3_column_text(last, 1), name));
    OK(sqlite3_reset(last));
  }
  OK(sqlite3_finalize(insert));
  OK(sqlite3_finalize(last));
  pthread_barrier_wait(&barrier);
}

static void *work(void *name) {
  sqlite3 *own = join_in();
  write_and_read(own, "INSERT INTO t VALUES (?, ?)", name);
  OK(sqlite3_close(own));
  write_and_read(shared, "INSERT INTO t VALUES (counted(?), ?)",
                 sqlite3_mprintf("%s, sharing", name));
  for (int n = 1; n <= ROUNDS; n++) {
    sqlite3_mutex_enter(sqlite3_db_mutex(shared));
    OK(sqlite3_bind_text(shared_insert, 1, sqlite3_mprintf("%s, in turn", name),
                         -1, sqlite3_free));
    OK(sqlite3_bind_int(shared_insert, 2, n));
    MUST(sqlite3_step(shared_insert) == SQLITE_DONE);
    OK(sqlite3_reset(shared_insert));
    sqlite3_mutex_leave(sqlite3_db_mutex(shared));
  }
  return NULL;
}

int main(void) {
  shared = join_in();
  // CHECK: row: journal_mode=wal
  // CHECK: {{.*}} -> 0
  query(shared, "PRAGMA journal_mode = WAL");
  run(shared, "CREATE TABLE t(who, n, PRIMARY KEY (who, n))");
  OK(sqlite3_create_function(shared, "counted", 1, SQLITE_UTF8, 0, count_call,
                             0, 0));
  shared_insert = prepare(shared, "INSERT INTO t VALUES (?, ?)");
  pthread_t other;
  pthread_barrier_init(&barrier, NULL, 2);
  MUST(!pthread_create(&other, NULL, work, "other"));
  work("main");
  pthread_join(other, NULL);
  OK(sqlite3_finalize(shared_insert));
  OK(sqlite3_close(shared));
  MUST(calls == 2 * ROUNDS);
  // CHECK: row: writers=6 rows=300 integrity=ok
  // CHECK: {{.*}} -> 0
  query(join_in(), "SELECT count(DISTINCT who) writers, count(*) rows, "
                   "(SELECT * FROM pragma_integrity_check) integrity FROM t");
}
