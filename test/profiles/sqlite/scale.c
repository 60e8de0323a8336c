// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Work grows in step with a script's length, and memory not at all with use.
// RUN: %{fresh} && mkdir data && %{cc} %{in-box} %s -o boxed
// RUN: lbox-run --count ./boxed
#include "Inputs/show.h"
#include "examples/count/count.h"
#include "test/run/Inputs/usage.h"

static long prepare_each(sqlite3 *db, size_t size) {
  char *script = malloc(size + 32768), *end = script;
  int written = 0, prepared = 0;
  for (; end < script + size; written += 3) {
    end = stpcpy(end, "CREATE TRIGGER r DELETE ON t BEGIN SELECT 1; END;"
                      "DROP TRIGGER IF EXISTS r; INSERT INTO t VALUES ('");
    end = stpcpy((char *)memset(end, ';', 30000) + 30000, "');\n");
  }
  long start = retired();
  for (const char *sql = script; *sql;) {
    sqlite3_stmt *s;
    OK(sqlite3_prepare_v2(db, sql, -1, &s, &sql));
    prepared += s != NULL;
    OK(sqlite3_finalize(s));
  }
  long count = retired() - start;
  MUST(prepared == written);
  free(script);
  return count;
}

static void step(sqlite3_context *c, int count, sqlite3_value **args) {
  MUST(sqlite3_aggregate_context(c, 2000) && sqlite3_value_text(args[0]));
}

static void final(sqlite3_context *c) {
  sqlite3_result_text(c, sqlite3_mprintf("%2000d", 1), -1, sqlite3_free);
}

static int trace(unsigned event, void *data, void *s, void *detail) {
  return 0;
}

static void use_once(int round) {
  sqlite3 *db = connect_to(":memory:");
  OK(sqlite3_create_function(db, "f", 1, SQLITE_UTF8, 0, 0, step, final));
  OK(sqlite3_trace_v2(db, SQLITE_TRACE_STMT, trace, NULL));
  char **cells, *error;
  OK(sqlite3_get_table(db, "SELECT f(hex(zeroblob(1000)))", &cells, 0, 0, 0));
  sqlite3_free_table(cells);
  MUST(sqlite3_exec(db, "SELECT missing", 0, 0, &error));
  sqlite3_free(error);
  sqlite3_stmt *s = prepare(db, "SELECT ? AS name");
  OK(sqlite3_bind_text(s, 1, sqlite3_mprintf("%*d", 2000 + round, 0), -1,
                       sqlite3_free));
  MUST(sqlite3_step(s) == SQLITE_ROW &&
       sqlite3_column_bytes(s, 0) == 2000 + round);
  MUST(sqlite3_column_name(s, 0) && sqlite3_sql(s));
  sqlite3_free(sqlite3_expanded_sql(s));
  sqlite3_value_free(sqlite3_value_dup(sqlite3_column_value(s, 0)));
  OK(sqlite3_close_v2(db));
  OK(sqlite3_finalize(s));
}

static long resident_pages(void) { return measure_usage().resident_pages; }

int main(void) {
  sqlite3 *db = connect_to(":memory:");
  run(db, "CREATE TABLE t(a)");
  long small = prepare_each(db, 100 << 10), large = prepare_each(db, 10 << 20);
  printf("100 KiB: %ld instructions; 10 MiB: %ld\n", small, large);
  MUST(large < 120 * small);
  OK(sqlite3_close(db));

  for (int round = 0; round < 400; round++)
    use_once(round);
  long before = resident_pages();
  for (int round = 0; round < 1500; round++)
    use_once(round % 400);
  printf("grew by %ld pages\n", resident_pages() - before);
  // Leaking the smallest record, a statement's, would add 29.
  MUST(resident_pages() - before < 20 && sqlite3_memory_used() == 0);
}
