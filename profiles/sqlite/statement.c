/* SPDX-License-Identifier: MIT */
/* A statement's life. */
#include "root.h"
#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* A column's copy is kept for the next run, up to this size. */
enum { KEPT_CAPACITY = 64 << 10 };
enum { FIRST_VERSION = -1 };

static int count_of(int claimed) { return claimed < 0 ? 0 : claimed; }

sqlite3_stmt *GLUE(add_statement)(sqlite3 *db, sqlite3_stmt **list,
                                  struct shape shape) {
  sqlite3_stmt *s = malloc(sizeof *s);
  if (!s)
    return NULL;
  *s = (sqlite3_stmt){.ref = {shape.address, db->ref.epoch},
                      .db = db,
                      .columns = count_of(shape.columns),
                      .parameters = count_of(shape.parameters),
                      .next = *list,
                      .link = list};
  if (s->next)
    s->next->link = &s->next;
  return *list = s;
}

static void free_cells(sqlite3_stmt *s) {
  for (int i = 0; s->cells && i < s->columns; i++)
    GLUE(free_buffer)(&s->cells[i]);
  free(s->cells);
  s->cells = NULL;
}

void GLUE(free_statement)(sqlite3_stmt *s) {
  if ((*s->link = s->next))
    s->next->link = s->link;
  GLUE(end_loans)(s);
  free_cells(s);
  free(s->loans);
  free(s);
}

/* A change of schema may have changed the columns. */
void GLUE(begin_row)(sqlite3_stmt *s, int columns) {
  s->row++;
  if (columns != s->columns) {
    free_cells(s);
    s->columns = count_of(columns);
  }
}

static int prepare(sqlite3 *db, const char *sql, int size, int64_t flags,
                   sqlite3_stmt **result, const char **tail) {
  *result = NULL;
  if (!db || !sql)
    return SQLITE_MISUSE;
  ENTER(call, db);
  bool is_too_long = size > db->sql_limit && size > 0 && sql[size - 1];
  if (!is_too_long)
    size = GLUE(first_statement)(sql, size < 0 ? INT_MAX : size);
  const char *rest = NULL;
  struct prepared prepared = INSIDE(prepare)(db->ref, sql, size, is_too_long,
                                             flags, tail ? &rest : NULL);
  /* The copy's NUL is not the application's, so the tail may not be past it. */
  if (rest)
    *tail = rest < sql + size ? rest : sql + size;
  if (prepared.code || !prepared.shape.address)
    return prepared.code;
  if (!(*result = GLUE(add_statement)(db, &db->statements, prepared.shape))) {
    INSIDE(finalize)((ref){prepared.shape.address, db->ref.epoch});
    return SQLITE_NOMEM;
  }
  db->users++;
  return SQLITE_OK;
}

int sqlite3_prepare(sqlite3 *db, const char *sql, int size,
                    sqlite3_stmt **result, const char **tail) {
  return prepare(db, sql, size, FIRST_VERSION, result, tail);
}

int sqlite3_prepare_v2(sqlite3 *db, const char *sql, int size,
                       sqlite3_stmt **result, const char **tail) {
  return prepare(db, sql, size, 0, result, tail);
}

int sqlite3_prepare_v3(sqlite3 *db, const char *sql, int size, unsigned flags,
                       sqlite3_stmt **result, const char **tail) {
  return prepare(db, sql, size, flags, result, tail);
}

int sqlite3_step(sqlite3_stmt *s) {
  if (!s)
    return SQLITE_MISUSE;
  ENTER(call, s->db);
  if (s->live_loans && s->state != RUNNING) {
    /* SQLite would reset it by itself, but too late for the buffers. */
    if (s->state == ENDED && !INSIDE(stmt_busy)(s->ref))
      sqlite3_reset(s);
    int code = GLUE(send_loans)(s);
    if (code)
      return code;
  }
  call.statement = s;
  s->state = RUNNING;
  struct stepped stepped = INSIDE(step)(s->ref);
  if (stepped.code != SQLITE_ROW)
    s->state = ENDED;
  GLUE(begin_row)(s, stepped.columns);
  return stepped.code;
}

int sqlite3_reset(sqlite3_stmt *s) {
  if (!s)
    return SQLITE_OK;
  ENTER(call, s->db);
  call.statement = s;
  int code = INSIDE(reset)(s->ref);
  s->state = READY;
  s->row++;
  for (int i = 0; s->cells && i < s->columns; i++)
    if (s->cells[i].capacity > KEPT_CAPACITY)
      GLUE(free_buffer)(&s->cells[i]);
  return code;
}

int sqlite3_finalize(sqlite3_stmt *s) {
  if (!s)
    return SQLITE_OK;
  ENTER(call, s->db);
  call.statement = s;
  int code = INSIDE(finalize)(s->ref);
  call.statement = NULL;
  s->db->users--;
  GLUE(free_statement)(s);
  return code;
}

char *sqlite3_expanded_sql(sqlite3_stmt *s) {
  if (!s)
    return NULL;
  ENTER(call, s->db);
  return GLUE(send_loans)(s) ? NULL
                             : GLUE(take)(s->db, INSIDE(expanded_sql)(s->ref));
}

sqlite3_stmt *sqlite3_next_stmt(sqlite3 *db, sqlite3_stmt *s) {
  ENTER(call, db);
  return s ? s->next : db->statements;
}

sqlite3 *sqlite3_db_handle(sqlite3_stmt *s) { return s ? s->db : NULL; }
int sqlite3_column_count(sqlite3_stmt *s) { return s ? s->columns : 0; }

int sqlite3_data_count(sqlite3_stmt *s) {
  return s && INSIDE(data_count)(s->ref) ? s->columns : 0;
}

int sqlite3_bind_parameter_count(sqlite3_stmt *s) {
  return s ? s->parameters : 0;
}
