// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Statements, parameters and columns.
// RUN: %{same} && same
// RUN: FileCheck %s < boxed.out
#include "Inputs/show.h"

static void show_run(sqlite3_stmt *s) {
  while (sqlite3_step(s) == SQLITE_ROW)
    for (int i = 0; i < sqlite3_data_count(s); i++)
      SHOW_TEXT(sqlite3_column_text(s, i));
  SHOW(sqlite3_reset(s));
}

// CHECK: = 'first'
// CHECK: = 'later'
// CHECK: = 'again'
static void lend_buffers(sqlite3 *db) {
  sqlite3_stmt *s = prepare(db, "SELECT quote(?), quote(?)");
  char lent[] = "unset", copied[] = "copied";
  OK(sqlite3_bind_text(s, 1, lent, 5, SQLITE_STATIC));
  OK(sqlite3_bind_text(s, 2, copied, -1, SQLITE_TRANSIENT));
  strcpy(lent, "first");
  strcpy(copied, "wrong");
  show_run(s);
  strcpy(lent, "later");
  MUST(sqlite3_step(s) == SQLITE_ROW);
  SHOW_TEXT(sqlite3_column_text(s, 0));
  SHOW(sqlite3_bind_int(s, 1, 5));
  SHOW(sqlite3_bind_text(s, 1, strdup("busy"), -1, announce));
  MUST(sqlite3_step(s) == SQLITE_DONE);
  strcpy(lent, "again");
  show_run(s);

  OK(sqlite3_bind_text(s, 1, strdup("rebound"), -1, announce));
  OK(sqlite3_bind_blob(s, 2, strdup("cleared"), 3, announce));
  char *sql = sqlite3_expanded_sql(s);
  SHOW_TEXT(sql);
  sqlite3_free(sql);
  SHOW(sqlite3_bind_double(s, 1, 0.5));
  show_run(s);
  SHOW(sqlite3_clear_bindings(s));
  show_run(s);
  SHOW(sqlite3_bind_text(s, 3, strdup("no such parameter"), -1, announce));
  SHOW_TEXT(sqlite3_errmsg(db));
  SHOW(sqlite3_bind_text(s, 1, NULL, 4, announce));
  SHOW(sqlite3_bind_text(NULL, 1, strdup("no statement"), -1, announce));
  SHOW(sqlite3_bind_blob64(s, 1, strdup("too big"), 1ULL << 32, announce));
  int limit = sqlite3_limit(db, SQLITE_LIMIT_LENGTH, 30);
  SHOW(sqlite3_bind_blob(s, 1, "", 31, SQLITE_STATIC));
  SHOW(sqlite3_bind_text(s, 1, "thirty bytes, and not one more", -1,
                         SQLITE_STATIC));
  SHOW(sqlite3_bind_zeroblob64(s, 1, 31));
  sqlite3_limit(db, SQLITE_LIMIT_LENGTH, limit);
  OK(sqlite3_bind_text64(s, 2, strdup("finalized"), 5, announce, SQLITE_UTF8));
  show_run(s);
  SHOW(sqlite3_finalize(s));
}

static void bind_each_type(sqlite3 *db) {
  sqlite3_stmt *s = prepare(db, "INSERT INTO t VALUES (:v)");
  sqlite3_stmt *source = prepare(db, "SELECT 'from a value'");
  MUST(sqlite3_step(source) == SQLITE_ROW);
  SHOW(sqlite3_bind_parameter_count(s));
  SHOW(sqlite3_bind_parameter_index(s, ":v"));
  SHOW_TEXT(sqlite3_bind_parameter_name(s, 1));
  static char large[301];
  memset(large, 'x', 300);
#define ADD(...) OK(__VA_ARGS__), show_run(s)
  ADD(sqlite3_bind_null(s, 1));
  ADD(sqlite3_bind_int(s, 1, -7));
  ADD(sqlite3_bind_int64(s, 1, (1LL << 40) + 3));
  ADD(sqlite3_bind_double(s, 1, 2.75));
  ADD(sqlite3_bind_text(s, 1, "12.5 \xc3\xa9\0hidden", 14, SQLITE_STATIC));
  ADD(sqlite3_bind_text(s, 1, "", 0, SQLITE_STATIC));
  ADD(sqlite3_bind_text(s, 1, large, -1, SQLITE_TRANSIENT));
  ADD(sqlite3_bind_text16(s, 1, u"wide \u4e16\u754c", -1, SQLITE_STATIC));
  ADD(sqlite3_bind_blob(s, 1, "a\0b\0", 4, SQLITE_STATIC));
  ADD(sqlite3_bind_blob(s, 1, "", 0, SQLITE_TRANSIENT));
  ADD(sqlite3_bind_zeroblob(s, 1, 4));
  ADD(sqlite3_bind_value(s, 1, sqlite3_column_value(source, 0)));
  OK(sqlite3_finalize(source));
  OK(sqlite3_finalize(s));
}

static void read_as(sqlite3_stmt *s, int way) {
  const void *bytes;
  switch (way) {
  case 0:
    printf("%d %lld %g\n", sqlite3_column_int(s, 0), sqlite3_column_int64(s, 0),
           sqlite3_column_double(s, 0));
    break;
  case 1:
    bytes = sqlite3_column_text(s, 0);
    show_bytes(bytes, sqlite3_column_bytes(s, 0) + 1);
    break;
  case 2:
    bytes = sqlite3_column_text16(s, 0);
    show_bytes(bytes, sqlite3_column_bytes16(s, 0) + 2);
    break;
  case 3:
    SHOW(sqlite3_column_bytes(s, 0));
    bytes = sqlite3_column_blob(s, 0);
    show_bytes(bytes, sqlite3_column_bytes(s, 0));
    break;
  default:
    SHOW(sqlite3_column_bytes16(s, 0));
  }
}

// Each value is read in each pair of ways, since reading may convert it.
static void read_each_way(sqlite3 *db) {
  sqlite3_stmt *s = prepare(db, "SELECT v FROM t");
  for (int ways = 0; ways < 25; ways++)
    while (sqlite3_step(s) == SQLITE_ROW) {
      printf("ways %d and %d of type %d\n", ways / 5, ways % 5,
             sqlite3_column_type(s, 0));
      read_as(s, ways / 5);
      read_as(s, ways % 5);
    }
  OK(sqlite3_finalize(s));
}

static void inspect(sqlite3 *db) {
  sqlite3_stmt *s, *old;
  OK(sqlite3_prepare_v3(db, "SELECT * FROM t", -1, SQLITE_PREPARE_PERSISTENT,
                        &s, NULL));
  OK(sqlite3_prepare(db, "SELECT v AS w FROM t", -1, &old, NULL));
  MUST(sqlite3_db_handle(s) == db && sqlite3_next_stmt(db, NULL) == old);
  MUST(sqlite3_next_stmt(db, old) == s && !sqlite3_next_stmt(db, s));
  SHOW_TEXT(sqlite3_sql(s));
  SHOW_TEXT(sqlite3_column_name(old, 0));
  SHOW_TEXT(sqlite3_column_name(old, 1));
  SHOW_TEXT(sqlite3_column_decltype(s, 0));
  SHOW_TEXT(sqlite3_column_text(s, 0));
  SHOW(sqlite3_stmt_readonly(s) * 2 + sqlite3_stmt_isexplain(s));
  run(db, "ALTER TABLE t ADD COLUMN added DEFAULT 'new'");
  SHOW(sqlite3_step(old));
  SHOW(sqlite3_finalize(old));
  SHOW(sqlite3_column_count(s));
  MUST(sqlite3_step(s) == SQLITE_ROW);
  SHOW(sqlite3_column_count(s));
  SHOW(sqlite3_stmt_busy(s));
  SHOW(sqlite3_stmt_status(s, SQLITE_STMTSTATUS_REPREPARE, 0));
  sqlite3_value *copy = sqlite3_value_dup(sqlite3_column_value(s, 1));
  SHOW_TEXT(sqlite3_column_text(s, 2));
  SHOW(sqlite3_errcode(db));
  SHOW(sqlite3_column_type(s, -1));
  OK(sqlite3_finalize(s));
  // CHECK: sqlite3_value_text(copy) = new
  SHOW_TEXT(sqlite3_value_text(copy));
  sqlite3_value_free(copy);
  SHOW(sqlite3_step(NULL) + sqlite3_reset(NULL) + sqlite3_finalize(NULL));
  SHOW(sqlite3_column_count(NULL) + sqlite3_column_type(NULL, 0));
  SHOW_TEXT(sqlite3_sql(NULL));
}

int main(void) {
  for (int is_wide = 0; is_wide < 2; is_wide++) {
    sqlite3 *db = connect_to(":memory:");
    if (is_wide)
      run(db, "PRAGMA encoding = 'UTF-16le'");
    else
      lend_buffers(db);
    run(db, "CREATE TABLE t(v BLOB)");
    bind_each_type(db);
    read_each_way(db);
    inspect(db);
    OK(sqlite3_close(db));
  }
}
