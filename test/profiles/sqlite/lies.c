// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// A library that lies cannot make the root overrun a buffer, show its own
// memory, or call the application with the wrong data. Each scene is
// first played without a lie.
// RUN: %{fresh} && mkdir data
// RUN: clang -flattice-box=sqlite -DLBOX_RECOVER -O1 -I%{boxed}/sqlite -I%{profiles}/sqlite -c %S/Inputs/liar.c
// RUN: %{cc} -flattice-box %{library} %{policy} -DLBOX_RECOVER %{profiles}/sqlite/[!i]*.c liar.o %s -o boxed
// RUN: lbox-run ./boxed 2>&1 | FileCheck %s --implicit-check-not={{.}}
// CHECK: every lie was stopped
#include "Inputs/liar.h"
#include "Inputs/show.h"

static const char secret[] = "open sesame";
static lbox_t sqlite;
static sqlite3 *db;
static int steps, finals, destroyed;

static void unreachable(void) {
  must(false, "the application was called", lie);
}

static void step(sqlite3_context *c, int count, sqlite3_value **args) {
  MUST(count == 2 && !strcmp(sqlite3_user_data(c), "wanted"));
  MUST(sqlite3_aggregate_context(c, 8));
  steps++;
}

static void final(sqlite3_context *c) {
  MUST(++finals == 1);
  sqlite3_result_text(c, "done", -1, SQLITE_STATIC);
  MUST(!destroyed && !strcmp(sqlite3_user_data(c), "wanted"));
}

static void destroy(void *data) { destroyed++; }
static int ignore_row(void *data, int count, char **values, char **names) {
  return MUST(!steps), 0;
}

static void define(sqlite3 *on, const char *name, char *label,
                   void (*end)(void *)) {
  OK(sqlite3_create_function_v2(on, name, end ? 2 : -1, SQLITE_UTF8, label, 0,
                                step, final, end));
}

static void call_back(void) {
  sqlite3 *other = connect_to(":memory:"), *own = connect_to(":memory:");
  for (int i = 0; i < 2; i++) {
    sqlite3 *on = i ? own : other;
    for (int replaced = 0; replaced < 2; replaced++)
      OK(sqlite3_create_collation(on, "c", SQLITE_UTF8, 0,
                                  (void *)unreachable));
    define(on, "other", "unwanted", NULL);
    define(on, "f", i ? "wanted" : "unwanted", destroy);
  }
  OK(sqlite3_trace_v2(own, SQLITE_TRACE_CLOSE, (void *)unreachable, 0));
  steps = finals = destroyed = 0;
  OK(sqlite3_exec(own, "SELECT 1", ignore_row, 0, 0));
  int code = sqlite3_exec(own, COUNT_TO(3) "SELECT f(i, i) FROM c", 0, 0, 0);
  if (lie >= FORGED_TICKET)
    MUST(code == LBOX_SQLITE_FAULT && steps == 2 && !finals);
  else
    MUST(steps == 3 && finals == 1 && destroyed == (lie == EARLY_DESTROY));
  sqlite3_trace_v2(own, 0, NULL, NULL);
  OK(sqlite3_close(own));
  MUST(destroyed == 1);
  OK(sqlite3_close(other));
}

static void read_column(void) {
  sqlite3_stmt *s = prepare(db, "SELECT 'honest'");
  MUST(sqlite3_step(s) == SQLITE_ROW);
  int type = sqlite3_column_type(s, 0);
  MUST(type == (lie == WILD_TYPE ? SQLITE_NULL : SQLITE_TEXT));
  const char *text = (const char *)sqlite3_column_text(s, 0);
  int size = sqlite3_column_bytes(s, 0);
  if (lie == GROWING_SIZE) {
    MUST(size == 2 && !strcmp(text, "pl") && sqlite3_column_bytes(s, 0) == 2);
    // Another encoding makes the root ask again.
    MUST(sqlite3_column_bytes16(s, 0) == 12 && sqlite3_column_bytes(s, 0) == 0);
  } else if (lie == HUGE_SIZE || lie == NEGATIVE_SIZE || lie == TEXT_IN_ROOT) {
    MUST(!text && size == 0);
  } else {
    MUST(size == 6 && !strcmp(text, "honest"));
  }
  sqlite3_finalize(s);
}

static void expand(void) {
  sqlite3_stmt *s = prepare(db, "SELECT 1");
  char *sql = sqlite3_expanded_sql(s);
  MUST(lie == TEXT_IN_ROOT ? !sql : !strcmp(sql, "SELECT 1"));
  sqlite3_free(sql);
  sqlite3_finalize(s);
}

static void get_table(void) {
  char **cells;
  int code = sqlite3_get_table(db, "SELECT 1", &cells, 0, 0, 0);
  MUST(lie == CELL_IN_ROOT ? code && !cells : !strcmp(cells[1], "1"));
  sqlite3_free_table(cells);
}

static void find_tail(void) {
  const char *sql = "SELECT 1; SELECT 2", *tail = NULL;
  sqlite3_stmt *s;
  sqlite3_prepare_v2(db, sql, -1, &s, &tail);
  MUST(lie == FAR_TAIL ? !tail && !s : tail == sql + 9);
  sqlite3_finalize(s);
}

static void format(void) {
  char text[16] = "...............";
  sqlite3_snprintf(8, text, "%x", 255);
  MUST(!strcmp(text, lie == HUGE_SIZE ? "" : "ff") && text[8] == '.');
}

static int close_and_go_on(void *closed, int count, char **values,
                           char **names) {
  *(bool *)closed = sqlite3_close(db) == SQLITE_OK;
  // A record that had been freed would now be overwritten.
  for (size_t size = 16; size < 1024; size += 16)
    free(memset(malloc(size), 0xff, size));
  MUST(number(db, "SELECT 5") == 5);
  return 0;
}

static void close_in_callback(void) {
  bool closed;
  OK(sqlite3_exec(db, "SELECT 1", close_and_go_on, &closed, 0));
  MUST(closed == (lie == EARLY_CLOSE));
  db = closed ? NULL : db;
}

static bool tell(enum lie chosen, void (*scene)(void)) {
  MUST(lbox_reset(sqlite) == 0);
  lie = chosen;
  root_secret = (uintptr_t)secret;
  db = connect_to(":memory:");
  scene();
  OK(sqlite3_close(db));
  return lbox_is_faulted(sqlite);
}

int main(void) {
  sqlite = lbox_find("sqlite");
  void (*scenes[])(void) = {call_back, read_column, expand,           get_table,
                            find_tail, format,      close_in_callback};
  for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++)
    MUST(!tell(NO_LIE, scenes[i]));
  MUST(!tell(GROWING_SIZE, read_column));
  MUST(!tell(NEGATIVE_SIZE, read_column));
  MUST(!tell(WILD_TYPE, read_column));
  tell(HUGE_SIZE, read_column);
  MUST(tell(HUGE_SIZE, format));
  MUST(tell(TEXT_IN_ROOT, read_column));
  MUST(tell(TEXT_IN_ROOT, expand));
  MUST(tell(CELL_IN_ROOT, get_table));
  MUST(tell(FAR_TAIL, find_tail));
  MUST(!tell(EARLY_CLOSE, close_in_callback));
  // The library then destroys it a second time, when it closes.
  MUST(tell(EARLY_DESTROY, call_back));
  for (enum lie each = SECOND_FINAL; each < LIE_COUNT; each++)
    MUST(tell(each, call_back));
  puts("every lie was stopped");
}
