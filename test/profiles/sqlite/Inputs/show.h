// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Prints what calls return, for two builds to be compared, and checks them.
#ifndef SHOW_H
#define SHOW_H

#include <lbox/sqlite.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SHOW(...) printf("%s = %lld\n", #__VA_ARGS__, (long long)(__VA_ARGS__))
#define SHOW_TEXT(...) show_text(#__VA_ARGS__, (const char *)(__VA_ARGS__))
#define MUST(...) must(__VA_ARGS__, #__VA_ARGS__, __LINE__)
#define OK(...) MUST((__VA_ARGS__) == SQLITE_OK)

static inline void must(bool holds, const char *claim, int line) {
  if (holds)
    return;
  fprintf(stderr, "line %d: false: %s\n", line, claim);
  exit(1);
}

static inline void show_text(const char *label, const char *text) {
  printf("%s = %s\n", label, text ? text : "(null)");
}

static inline void show_bytes(const void *bytes, int size) {
  printf("%s%d:", bytes ? "" : "null ", size);
  for (int i = 0; bytes && i < size; i++)
    printf("%02x", ((const unsigned char *)bytes)[i]);
  putchar('\n');
}

static inline sqlite3 *connect_to(const char *path) {
  sqlite3 *db;
  OK(sqlite3_open(path, &db));
  return db;
}

static inline void run(sqlite3 *db, const char *sql) {
  if (sqlite3_exec(db, sql, NULL, NULL, NULL))
    must(false, sqlite3_errmsg(db), 0);
}

static inline sqlite3_stmt *prepare(sqlite3 *db, const char *sql) {
  sqlite3_stmt *s;
  if (sqlite3_prepare_v2(db, sql, -1, &s, NULL))
    must(false, sqlite3_errmsg(db), 0);
  return s;
}

static inline sqlite3_int64 number(sqlite3 *db, const char *sql) {
  sqlite3_stmt *s = prepare(db, sql);
  MUST(sqlite3_step(s) == SQLITE_ROW);
  sqlite3_int64 result = sqlite3_column_int64(s, 0);
  OK(sqlite3_finalize(s));
  return result;
}

static inline int show_row(void *label, int count, char **values,
                           char **names) {
  printf("%s", (const char *)label);
  for (int i = 0; i < count; i++)
    printf(" %s=%s", names[i], values && values[i] ? values[i] : "NULL");
  putchar('\n');
  return values && values[count];
}

static inline void query(sqlite3 *db, const char *sql) {
  char *error = "unset";
  int code = sqlite3_exec(db, sql, show_row, "row:", &error);
  printf("%s -> %d%s%s\n", sql, code, error ? " " : "", error ? error : "");
  sqlite3_free(error);
}

// A destructor for a string from strdup.
static inline void announce(void *text) {
  show_text("destroyed", text);
  free(text);
}

#define COUNT_TO(n)                                                            \
  "WITH RECURSIVE c(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c WHERE i "    \
  "< " #n ") "

#endif
