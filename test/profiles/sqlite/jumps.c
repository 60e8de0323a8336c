// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The application leaves each kind of callback by longjmp, and goes on. As in
// the plain library, a serialized connection stays locked to that thread, and
// any other may be handed on. A cancelled thread finishes its call.
// RUN: %{same} && same
// RUN: grep -c 'row: still=1' boxed.out | grep -x 10
// RUN: grep -x 'lock is free = 0' boxed.out && grep -x 'lock is free = 1' boxed.out
#include "Inputs/show.h"
#include <pthread.h>
#include <setjmp.h>

static jmp_buf out;
static sqlite3 *db;

static int from_row(void *p, int n, char **v, char **c) { longjmp(out, 1); }
static int from_hook(void *p) { longjmp(out, 1); }
static void from_destructor(void *p) { longjmp(out, 1); }
static void from_function(sqlite3_context *c, int n, sqlite3_value **v) {
  longjmp(out, 1);
}

static void jump(int kind) {
  if (setjmp(out))
    return;
  if (kind == 0)
    sqlite3_exec(db, "SELECT 1", from_row, NULL, NULL);
  if (kind == 1)
    sqlite3_exec(db, "SELECT jump()", show_row, "never", NULL);
  if (kind == 2) {
    sqlite3_progress_handler(db, 1, from_hook, NULL);
    run(db, "SELECT 1");
  }
  sqlite3_stmt *s = prepare(db, "SELECT ?");
  sqlite3_bind_text(s, 1, "text", -1, from_destructor);
  sqlite3_clear_bindings(s);
  MUST(false);
}

// The jump lands in another callback, which returns.
static void catch (sqlite3_context *c, int n, sqlite3_value **v) {
  jump(1);
  sqlite3_result_int(c, 1);
}

// Whatever still pointed to the frames that were left now finds this.
static __attribute__((noinline)) void spoil_stack(volatile char *to) {
  volatile char frames[16384];
  for (size_t i = 0; i < sizeof frames; i++)
    frames[i] = 0x55;
  *to = frames[0];
}

static void *go_on(void *unused) {
  spoil_stack(&(char){0});
  sqlite3_progress_handler(db, 0, NULL, NULL);
  sqlite3_stmt *s = prepare(db, "SELECT ?");
  OK(sqlite3_bind_pointer(s, 1, strdup("pointer"), "type", announce));
  MUST(sqlite3_step(s) == SQLITE_ROW);
  SHOW_TEXT(sqlite3_value_pointer(sqlite3_column_value(s, 0), "type"));
  OK(sqlite3_finalize(s));
  query(db, "SELECT 1 still");
  return NULL;
}

static void *try_lock(void *unused) {
  printf("lock is free = %d\n", !sqlite3_mutex_try(sqlite3_db_mutex(db)));
  return NULL;
}

static int cancel_self(void *p, int n, char **v, char **c) {
  return pthread_cancel(pthread_self());
}

static void *be_cancelled(void *unused) {
  sqlite3_exec(db, "SELECT 1", cancel_self, NULL, NULL);
  pthread_testcancel();
  abort();
}

static void in_thread(void *(*work)(void *)) {
  pthread_t thread;
  MUST(!pthread_create(&thread, NULL, work, NULL));
  pthread_join(thread, NULL);
}

static void open_with(int mutex) {
  OK(sqlite3_open_v2(":memory:", &db, SQLITE_OPEN_READWRITE | mutex, NULL));
  sqlite3_create_function(db, "jump", 0, SQLITE_UTF8, 0, from_function, 0, 0);
  sqlite3_create_function(db, "catch", 0, SQLITE_UTF8, 0, catch, 0, 0);
}

int main(void) {
  for (int kind = 0; kind < 4; kind++) {
    open_with(SQLITE_OPEN_FULLMUTEX);
    jump(kind);
    go_on(NULL);
    in_thread(try_lock);
    open_with(SQLITE_OPEN_NOMUTEX);
    jump(kind);
    in_thread(go_on);
  }
  query(db, "SELECT catch() still UNION ALL SELECT catch()");
  open_with(SQLITE_OPEN_FULLMUTEX);
  in_thread(be_cancelled);
  in_thread(try_lock);
}
