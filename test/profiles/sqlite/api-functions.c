// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The application's functions and collations, which carry no marks.
// RUN: %{same} && same
// RUN: FileCheck %s < boxed.out
#include "Inputs/show.h"

static sqlite3 *db;

static void describe(sqlite3_context *c, int count, sqlite3_value **args) {
  MUST(sqlite3_context_db_handle(c) == db);
  SHOW_TEXT(sqlite3_user_data(c));
  for (int i = 0; i < count; i++) {
    sqlite3_value *v = args[i];
    printf("%d %u %d %d %d ", sqlite3_value_type(v), sqlite3_value_subtype(v),
           sqlite3_value_nochange(v), sqlite3_value_frombind(v),
           sqlite3_value_encoding(v));
    printf("%d %lld %g ", sqlite3_value_int(v), sqlite3_value_int64(v),
           sqlite3_value_double(v));
    SHOW(sqlite3_value_numeric_type(v));
    const void *bytes = sqlite3_value_blob(v);
    show_bytes(bytes, sqlite3_value_bytes(v));
    SHOW_TEXT(sqlite3_value_text(v));
    bytes = sqlite3_value_text16(v);
    int size = sqlite3_value_bytes16(v);
    show_bytes(bytes, size);
    show_bytes(sqlite3_value_text16be(v), size);
    show_bytes(sqlite3_value_text16le(v), size);
  }
  sqlite3_result_int(c, count);
}

static void give(sqlite3_context *c, int count, sqlite3_value **args) {
  char local[] = "local";
  sqlite3_result_int(c, -1);
  // clang-format off
  switch (sqlite3_value_int(args[0])) {
  case 0: sqlite3_result_null(c); break;
  case 1: sqlite3_result_int64(c, 1LL << 50); break;
  case 2: sqlite3_result_double(c, 1.5); break;
  case 3: sqlite3_result_text(c, local, 3, SQLITE_TRANSIENT); break;
  case 4: sqlite3_result_text(c, sqlite3_mprintf("%s", local), -1, sqlite3_free); break;
  case 5: sqlite3_result_text64(c, "static", 6, SQLITE_STATIC, SQLITE_UTF8); break;
  case 6: sqlite3_result_text16(c, u"wide", -1, SQLITE_STATIC); break;
  case 7: sqlite3_result_text16le(c, "l\0e\0", 4, SQLITE_STATIC); break;
  case 8: sqlite3_result_text16be(c, "\0b\0e", 4, SQLITE_STATIC); break;
  case 9: sqlite3_result_blob(c, "a\0b", 3, SQLITE_STATIC); break;
  case 10: sqlite3_result_blob64(c, strdup("too big"), 1ULL << 32, announce); break;
  case 11: sqlite3_result_zeroblob(c, 2); break;
  case 12: SHOW(sqlite3_result_zeroblob64(c, 1ULL << 40)); break;
  case 13: sqlite3_result_value(c, args[1]); break;
  case 14: sqlite3_result_subtype(c, 9); break;
  case 15: sqlite3_result_error(c, local, 4); break;
  case 16: sqlite3_result_error(c, local, -1); sqlite3_result_error_code(c, SQLITE_FULL); break;
  case 17: sqlite3_result_error_toobig(c); break;
  case 18: sqlite3_result_error_nomem(c); break;
  case 19: sqlite3_result_text(c, NULL, 0, SQLITE_STATIC); break;
  case 20: sqlite3_result_pointer(c, sqlite3_mprintf("pointed at"), "text", sqlite3_free); break;
  default: sqlite3_result_int64(c, number(db, "SELECT give(1, 0) + 1"));
  }
  // clang-format on
}

static void follow(sqlite3_context *c, int count, sqlite3_value **args) {
  MUST(!sqlite3_value_pointer(args[0], "another type"));
  sqlite3_result_text(c, sqlite3_value_pointer(args[0], "text"), -1,
                      SQLITE_TRANSIENT);
}

static void remember(sqlite3_context *c, int count, sqlite3_value **args) {
  char *kept = sqlite3_get_auxdata(c, 0);
  sqlite3_result_text(c, kept ? kept : "new", -1, SQLITE_TRANSIENT);
  if (!kept)
    sqlite3_set_auxdata(c, 0, strdup((char *)sqlite3_value_text(args[0])),
                        announce);
}

static void add(sqlite3_context *c, int count, sqlite3_value **args) {
  *(long *)sqlite3_aggregate_context(c, sizeof(long)) +=
      sqlite3_value_int(args[0]);
}

static void subtract(sqlite3_context *c, int count, sqlite3_value **args) {
  *(long *)sqlite3_aggregate_context(c, sizeof(long)) -=
      sqlite3_value_int(args[0]);
}

static void total(sqlite3_context *c) {
  long *sum = sqlite3_aggregate_context(c, 0);
  printf("total %ld\n", sum ? *sum : -1);
  sqlite3_result_int64(c, *(long *)sqlite3_aggregate_context(c, sizeof(long)));
}

static int by_size(void *label, int m, const void *a, int n, const void *b) {
  return m != n ? m - n : memcmp(b, a, n);
}

static void supply(void *label, sqlite3 *needy, int encoding,
                   const char *name) {
  printf("%s %d %s\n", (char *)label, encoding, name);
  OK(sqlite3_create_collation(needy, name, SQLITE_UTF16, NULL, by_size));
}

static void use_scalars(void) {
  OK(sqlite3_create_function_v2(db, "describe", -1, SQLITE_UTF8,
                                strdup("replaced"), describe, NULL, NULL,
                                announce));
  OK(sqlite3_create_function(db, "give", 2, SQLITE_UTF8, NULL, give, NULL,
                             NULL));
  OK(sqlite3_create_function(db, "follow", 1, SQLITE_UTF8, NULL, follow, NULL,
                             NULL));
  OK(sqlite3_create_function(db, "remember", 1, SQLITE_UTF8, NULL, remember,
                             NULL, NULL));
  query(db, "SELECT describe(), describe(NULL, 5, 2.5, '17', 'caf\xc3\xa9', "
            "x'6100', give(14, 0))");
  for (int i = 0; i < 22; i++) {
    char sql[64];
    query(db, sqlite3_snprintf(sizeof sql, sql,
                               "SELECT quote(give(%d, 'same')) AS r", i));
  }
  // CHECK: row: a=pointed at b=NULL
  query(db, "SELECT follow(give(20, 0)) AS a, follow(1) AS b");
  query(db, COUNT_TO(2) "SELECT remember('constant') AS r FROM c");

  sqlite3_stmt *s = prepare(db, "SELECT follow(?)");
  SHOW(sqlite3_bind_pointer(s, 2, strdup("refused"), "text", announce));
  OK(sqlite3_bind_pointer(s, 1, strdup("bound"), "text", announce));
  MUST(sqlite3_step(s) == SQLITE_ROW);
  SHOW_TEXT(sqlite3_column_text(s, 0));
  SHOW(sqlite3_create_function_v2(db, "follow", 1, SQLITE_UTF8, strdup("busy"),
                                  give, 0, 0, announce));
  SHOW(sqlite3_finalize(s));

  SHOW(sqlite3_create_function(db, "describe", -1, SQLITE_UTF8, NULL, NULL,
                               NULL, NULL));
  query(db, "SELECT describe()");
  SHOW(sqlite3_create_function_v2(db, "bad", 1, SQLITE_UTF8, strdup("misused"),
                                  give, add, total, announce));
  SHOW(sqlite3_create_function(db, NULL, 1, SQLITE_UTF8, NULL, give, NULL,
                               NULL));
  OK(sqlite3_create_function(db, "any", 2, SQLITE_ANY, NULL, give, NULL, NULL));
  OK(sqlite3_create_function(db, "any", 2, SQLITE_UTF16, NULL, give, NULL,
                             NULL));
  query(db, "SELECT any(2, 0)");
}

int main(void) {
  db = connect_to(":memory:");
  use_scalars();
  OK(sqlite3_create_function(db, "plus", 1, SQLITE_UTF8, NULL, NULL, add,
                             total));
  OK(sqlite3_create_window_function(db, "moving", 1, SQLITE_UTF8,
                                    strdup("closed"), add, total, total,
                                    subtract, announce));
  // CHECK: row: a=30 b=60
  query(db,
        COUNT_TO(
            10) "SELECT plus(i) AS a, plus(2 * i) AS b FROM c GROUP BY i % 2");
  query(db, "SELECT plus(1) WHERE 0");
  query(db, COUNT_TO(5) "SELECT plus(give(iif(i = 3, 15, 2), 0)) FROM c");
  query(db, COUNT_TO(4) "SELECT moving(i) OVER (ROWS 1 PRECEDING) AS m FROM c");

  OK(sqlite3_create_collation_v2(db, "size", SQLITE_UTF8, strdup("old"),
                                 by_size, announce));
  SHOW(sqlite3_create_collation_v2(db, "size", 99, "not destroyed", by_size,
                                   announce));
  OK(sqlite3_collation_needed(db, "needed", supply));
  run(db, "CREATE TABLE t(w); INSERT INTO t VALUES ('ccc'), ('a'), (''), "
          "('b'), ('dd')");
  // CHECK: row: w=,b,a,dd,ccc
  query(db, "SELECT group_concat(w) AS w FROM (SELECT w FROM t ORDER BY w "
            "COLLATE size)");
  query(db, "SELECT w FROM t ORDER BY w COLLATE later");
  SHOW(sqlite3_create_collation(db, "size", SQLITE_UTF8, NULL, NULL));
  // CHECK: destroyed = closed
  SHOW(sqlite3_close(db));
}
