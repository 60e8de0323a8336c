// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// A fault at any change to a file, and a reset, lose nothing that was committed.
// RUN: %{fresh} && mkdir data
// RUN: %{cc} -c %S/Inputs/extension.c -flattice-box=sqlite -o extension.o
// RUN: %{cc} %{glue-source} %{library} -DLBOX_RECOVER %s extension.o -o boxed
// RUN: lbox-run ./boxed 2>&1 | FileCheck %s --implicit-check-not={{.}}
#include "Inputs/show.h"
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROWS = 8 };

static lbox_t sqlite;
static int destroyed;

static void count_destroyed(void *data) { destroyed++; }
static void nothing(sqlite3_context *c, int count, sqlite3_value **args) {}

// A process does not see its own locks, so a child looks.
static bool is_locked(const char *path) {
  int status;
  if (!fork()) {
    struct flock all = {.l_type = F_WRLCK};
    int file = open(path, O_RDWR);
    _exit(file >= 0 && !fcntl(file, F_GETLK, &all) && all.l_type != F_UNLCK);
  }
  MUST(wait(&status) > 0 && WIFEXITED(status));
  return WEXITSTATUS(status);
}

// Each transaction adds rows and rewrites the total, with too small a cache.
static const char transaction[] =
    "BEGIN;" COUNT_TO(8) "INSERT INTO t SELECT randomblob(1500) FROM c;"
                         "UPDATE total SET n = n + 8; COMMIT";

static sqlite3 *reopen(const char *path, int committed, int in_doubt) {
  sqlite3 *db = connect_to(path);
  run(db, "PRAGMA cache_size = 2; PRAGMA wal_autocheckpoint = 4");
  MUST(number(db, "SELECT integrity_check = 'ok' FROM pragma_integrity_check"));
  int rows = number(db, "SELECT count(*) FROM t");
  MUST(rows == number(db, "SELECT n FROM total"));
  MUST(rows == committed || rows == committed + in_doubt);
  return db;
}

static void crash_everywhere(const char *path, const char *mode) {
  sqlite3 *db = connect_to(path);
  run(db, sqlite3_mprintf("PRAGMA journal_mode = %s; CREATE TABLE t(b);"
                          "CREATE TABLE total AS SELECT 0 AS n",
                          mode));
  OK(sqlite3_close(db));
  db = reopen(path, 0, 0);
  int faults = 0;
  for (;; faults++) {
    run(db, transaction);
    int committed = number(db, "SELECT n FROM total");
    char sql[32];
    run(db,
        sqlite3_snprintf(sizeof sql, sql, "SELECT fail_at(%d)", faults + 1));
    int code = sqlite3_exec(db, transaction, NULL, NULL, NULL);
    if (code == SQLITE_OK)
      break;
    MUST(code == LBOX_SQLITE_FAULT && lbox_is_faulted(sqlite) &&
         is_locked(path));
    OK(sqlite3_close(db));
    MUST(lbox_reset(sqlite) == 0);
    MUST(!is_locked(path) && !is_locked("data/wal.db-shm"));
    db = reopen(path, committed, ROWS);
  }
  run(db, "SELECT fail_at(0)");
  OK(sqlite3_close(db));
  MUST(faults >= 12);
  printf("%s survived\n", mode);
}

// The new connection has the same addresses in the compartment as the old.
static void use_what_a_reset_ended(void) {
  sqlite3 *db[2];
  sqlite3_stmt *s[2];
  for (int i = 0; i < 2; i++) {
    MUST(lbox_reset(sqlite) == 0);
    db[i] = connect_to(":memory:");
    run(db[i], "CREATE TABLE t AS SELECT 1");
    OK(sqlite3_create_function_v2(db[i], "f", 0, SQLITE_UTF8, 0, nothing, 0, 0,
                                  count_destroyed));
    s[i] = prepare(db[i], "DELETE FROM t WHERE ? NOT NULL");
    OK(sqlite3_bind_text(s[i], 1, "lent", -1, count_destroyed));
  }
  MUST(sqlite3_step(s[0]) == LBOX_SQLITE_FAULT &&
       !sqlite3_column_text(s[0], 0));
  query(db[0], "DELETE FROM t");
  MUST(sqlite3_errcode(db[0]) == LBOX_SQLITE_FAULT);
  MUST(sqlite3_finalize(s[0]) == LBOX_SQLITE_FAULT);
  OK(sqlite3_close(db[0]));
  MUST(destroyed == 2 && !lbox_is_faulted(sqlite));
  MUST(number(db[1], "SELECT count(*) FROM t") == 1);
  MUST(sqlite3_step(s[1]) == SQLITE_DONE);
}

int main(void) {
  sqlite = lbox_find("sqlite");
  // CHECK: DELETE survived
  crash_everywhere("data/journal.db", "DELETE");
  // CHECK: WAL survived
  crash_everywhere("data/wal.db", "WAL");
  // CHECK: DELETE FROM t -> 2 SQLite's compartment has faulted or been reset
  use_what_a_reset_ended();
}
