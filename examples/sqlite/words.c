// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// words DATABASE SQL [FILE...]
// Adds each word of the files to the table words(file, place, word), then runs
// the SQL and prints its rows. The SQL may call reverse(text).
#include <ctype.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>

static sqlite3 *db;

static void check(int code) {
  if (code == SQLITE_OK || code == SQLITE_DONE)
    return;
  fprintf(stderr, "words: %s\n", sqlite3_errmsg(db));
  exit(1);
}

static void reverse(sqlite3_context *context, int count, sqlite3_value **args) {
  (void)count;
  const unsigned char *text = sqlite3_value_text(args[0]);
  int size = sqlite3_value_bytes(args[0]);
  if (!text)
    return;
  char *reversed = sqlite3_malloc(size + 1);
  if (!reversed) {
    sqlite3_result_error_nomem(context);
    return;
  }
  for (int i = 0; i < size; i++)
    reversed[i] = text[size - 1 - i];
  sqlite3_result_text(context, reversed, size, sqlite3_free);
}

static void add_words(sqlite3_stmt *insert, const char *path) {
  FILE *file = fopen(path, "rb");
  if (!file) {
    perror(path);
    exit(1);
  }
  static char buffer[1 << 16];
  setvbuf(file, buffer, _IOFBF, sizeof buffer);
  check(sqlite3_bind_text(insert, 1, path, -1, SQLITE_STATIC));
  char word[64];
  int size = 0, place = 0, c;
  do {
    if (isalpha(c = getc(file))) {
      if (size < (int)sizeof word)
        word[size++] = tolower(c);
    } else if (size) {
      check(sqlite3_bind_int(insert, 2, ++place));
      check(sqlite3_bind_text(insert, 3, word, size, SQLITE_STATIC));
      check(sqlite3_step(insert));
      check(sqlite3_reset(insert));
      size = 0;
    }
  } while (c != EOF);
  if (ferror(file)) {
    perror(path);
    exit(1);
  }
  fclose(file);
}

static void run(const char *sql) {
  while (*sql) {
    sqlite3_stmt *statement;
    check(sqlite3_prepare_v2(db, sql, -1, &statement, &sql));
    while (statement && sqlite3_step(statement) == SQLITE_ROW) {
      for (int i = 0; i < sqlite3_column_count(statement); i++) {
        const char *text = (const char *)sqlite3_column_text(statement, i);
        printf("%s%s", i ? "|" : "", text ? text : "");
      }
      putchar('\n');
    }
    check(sqlite3_finalize(statement));
  }
}

int main(int argc, char **argv) {
  if (argc < 3) {
    fputs("usage: words DATABASE SQL [FILE...]\n", stderr);
    return 2;
  }
  check(sqlite3_open(argv[1], &db));
  check(sqlite3_create_function(db, "reverse", 1, SQLITE_UTF8, NULL, reverse,
                                NULL, NULL));
  run("BEGIN; CREATE TABLE IF NOT EXISTS words(file, place, word)");
  sqlite3_stmt *insert;
  check(sqlite3_prepare_v2(db, "INSERT INTO words VALUES (?, ?, ?)", -1,
                           &insert, NULL));
  for (int i = 3; i < argc; i++)
    add_words(insert, argv[i]);
  check(sqlite3_finalize(insert));
  run("COMMIT");
  run(argv[2]);
  check(sqlite3_close(db));
  return 0;
}
