// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Each way of using SQLite, on a database in memory.
#include "row.h"
#include <lbox/sqlite.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS = 1000 };

static sqlite3 *db;
static char payload[1 << 20];

static void check(bool holds) {
  if (holds)
    return;
  fprintf(stderr, "%s\n", sqlite3_errmsg(db));
  exit(1);
}

static void run(const char *sql) { check(!sqlite3_exec(db, sql, 0, 0, 0)); }

static sqlite3_stmt *prepare(const char *sql) {
  sqlite3_stmt *s;
  check(!sqlite3_prepare_v2(db, sql, -1, &s, NULL));
  return s;
}

static void insert_rows(int rows, int size) {
  run("BEGIN; DELETE FROM t");
  sqlite3_stmt *s = prepare("INSERT INTO t VALUES (?, ?, ?)");
  for (int i = 0; i < rows; i++) {
    sqlite3_bind_int(s, 1, i);
    sqlite3_bind_double(s, 2, i / 4.0);
    sqlite3_bind_text(s, 3, payload + i, size, SQLITE_STATIC);
    check(sqlite3_step(s) == SQLITE_DONE && !sqlite3_reset(s));
  }
  sqlite3_finalize(s);
  run("COMMIT");
}

static void insert_large(void) { insert_rows(4, 1000000); }
static void insert_small(void) { insert_rows(ROWS, 40); }

static void read_rows(sqlite3_stmt *s) {
  while (sqlite3_step(s) == SQLITE_ROW)
    check(sqlite3_column_int(s, 0) == sqlite3_column_double(s, 1) * 4 &&
          sqlite3_column_text(s, 2) && sqlite3_column_bytes(s, 2));
  check(!sqlite3_reset(s));
}

static void scan(void) {
  sqlite3_stmt *s = prepare("SELECT * FROM t");
  read_rows(s);
  sqlite3_finalize(s);
}

static void look_up(void) {
  sqlite3_stmt *s = prepare("SELECT * FROM t WHERE id = ?");
  for (int i = 0; i < ROWS; i++) {
    sqlite3_bind_int(s, 1, i);
    read_rows(s);
  }
  sqlite3_finalize(s);
}

static void prepare_only(void) {
  for (int i = 0; i < 100; i++)
    sqlite3_finalize(prepare("SELECT id, text FROM t WHERE real > 5 LIMIT 3"));
}

static int take_row(void *unused, int count, char **values, char **names) {
  (void)unused;
  return count != 3 || !values || !names;
}

static void exec_rows(void) {
  check(!sqlite3_exec(db, "SELECT * FROM t", take_row, NULL, NULL));
}

static void twice(sqlite3_context *c, int count, sqlite3_value **args) {
  sqlite3_result_int64(c, 2 * sqlite3_value_int64(args[count - 1]));
}

static int compare(void *unused, int m, const void *a, int n, const void *b) {
  (void)unused;
  return m == n ? memcmp(a, b, n) : m - n;
}

static void call_function(void) { run("SELECT sum(twice(id)) FROM t"); }
static void collate(void) { run("SELECT id FROM t ORDER BY text COLLATE own"); }
static void sort(void) { run("SELECT id FROM t ORDER BY text"); }

static void format(void) {
  for (int i = 0; i < ROWS; i++)
    sqlite3_free(sqlite3_mprintf("VALUES (%d, %.2f, %Q)", i, i / 4.0, "it's"));
}

int main(void) {
  for (size_t i = 0; i < sizeof payload; i++)
    payload[i] = 'a' + i * i % 1009 % 26;
  check(!sqlite3_open(":memory:", &db));
  sqlite3_create_function(db, "twice", 1, SQLITE_UTF8, NULL, twice, NULL, NULL);
  sqlite3_create_collation(db, "own", SQLITE_UTF8, NULL, compare);
  run("PRAGMA temp_store = MEMORY");
  run("CREATE TABLE t(id INTEGER PRIMARY KEY, real REAL, text TEXT)");
  row(insert_large, "insert 4 rows of 1 MB");
  row(scan, "read them");
  row(insert_small, "insert 1000 rows of 3 small values");
  row(scan, "read them in one scan");
  row(look_up, "read them by key");
  row(exec_rows, "read them by sqlite3_exec");
  row(sort, "sort them");
  row(collate, "sort them by the application's collation");
  row(call_function, "call the application's function on each");
  row(prepare_only, "prepare 100 queries");
  row(format, "format 1000 rows");
}
