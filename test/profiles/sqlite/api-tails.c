// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// pzTail points where plain SQLite's does, wherever a semicolon may hide.
// RUN: %{same} && same
// RUN: FileCheck %s < boxed.out
#include "Inputs/show.h"

static sqlite3 *db;

static void split(const char *script, int size) {
  const char *end = script + (size < 0 ? (int)strlen(script) : size);
  for (const char *sql = script, *tail = NULL; sql < end; sql = tail) {
    sqlite3_stmt *s;
    int code =
        sqlite3_prepare_v2(db, sql, size < 0 ? -1 : end - sql, &s, &tail);
    printf("%td: %.200s\n", tail ? tail - script : -1,
           code ? sqlite3_errmsg(db)
           : s  ? sqlite3_sql(s)
                : "nothing");
    sqlite3_finalize(s);
    if (!tail || tail == sql)
      break;
  }
}

static const char *const pieces[] = {
    "SELECT 1;",
    ";",
    " ",
    "\n",
    "SELECT ",
    "';'",
    "'it''s;'",
    "\"a;\"",
    "[;]",
    "`;`",
    "-- ;\n",
    "/* ; */",
    "/*/;*/",
    "/***/",
    "$a(;')",
    ":a::b(;)",
    "@",
    "x';'",
    "(",
    ")",
    "CREATE ",
    "TEMP ",
    "TRIGGER ",
    "END",
    "END;",
    "\xef\xbb\xbf",
    "-",
    "/",
    "*",
    "'",
    "a",
    "EXPLAIN ",
    "CREATE TRIGGER r INSERT ON t BEGIN ",
    "SELECT CASE 1 WHEN 1 THEN 1 END;",
    "CREATE VIRTUAL TABLE v USING m(a;b)",
    "DROP TRIGGER IF EXISTS r;",
    "create/**/temporary trigger r delete on t begin select 1;; end;",
    "EXPLAIN CREATE TRIGGER r DELETE ON t BEGIN SELECT 1; SELECT 2; END ;"};

int main(void) {
  db = connect_to(":memory:");
  run(db, "CREATE TABLE t(a)");
  // CHECK:      12: SELECT ';' ;
  // CHECK-NEXT: 64: CREATE TRIGGER r INSERT ON t BEGIN SELECT 1; END;
  // CHECK-NEXT: 71: nothing
  split(
      "SELECT ';' ;   CREATE TRIGGER r INSERT ON t BEGIN SELECT 1; END; -- end",
      -1);
  split("SELECT 1; SELECT 2345", 19);
  split("SELECT 1\0SELECT 2", 17);

  unsigned seed = 1;
  for (int i = 0; i < 3000; i++) {
    char script[2048] = "";
    for (int count = 1 + i % 9; count--;) {
      seed = seed * 1103515245 + 12345;
      strcat(script, pieces[(seed >> 16) % (sizeof pieces / sizeof *pieces)]);
    }
    // Only a long script is split.
    int size = strlen(script);
    memset(script + size, ' ', 256);
    split(script,
          i % 3 ? -1 : size + 256 - (int)(seed >> 8) % (size + 1) * (i % 2));
  }

  // CHECK: 9: SELECT 1;
  // CHECK: -1: statement too long
  sqlite3_limit(db, SQLITE_LIMIT_SQL_LENGTH, 18);
  split("SELECT 1; SELECT 2; SELECT 'far too long'", -1);
  split("SELECT 1; SELECT 2;", 18);
  split("SELECT 1; SELECT 2;", 19);
}
