/* SPDX-License-Identifier: MIT */
/* The calls that run SQL to its end. */
#include "root.h"
#include <stdlib.h>
#include <string.h>

int ON(row)(ticket connection, char **values, char **names, int count) {
  sqlite3 *db = GLUE(find_connection)(connection);
  if (!db || !db->rows.function || !names) {
    lbox_sqlite_broke_the_rules();
    return 1;
  }
  /* SQLite ends the values with a null, and some applications look for it. */
  char *few[32];
  char **ended = count < 32 ? few : malloc((count + 1ULL) * sizeof *ended);
  if (!ended)
    return 1;
  for (int i = 0; values && i < count; i++)
    ended[i] = values[i];
  ended[count] = NULL;
  int stops = ((sqlite3_callback)db->rows.function)(
      db->rows.data, count, values ? ended : NULL, names);
  if (ended != few)
    free(ended);
  return stops;
}

int sqlite3_exec(sqlite3 *db, const char *sql, sqlite3_callback callback,
                 void *data, char **error) {
  db = connection_or_none(db);
  ENTER(call, db);
  struct installed_hook outer = db->rows;
  db->rows = (struct installed_hook){(any_function)callback, data};
  int code = INSIDE(exec)(db->ref, sql, callback ? db->ticket : 0);
  db->rows = outer;
  if (error)
    *error = code ? sqlite3_mprintf("%s", sqlite3_errmsg(db)) : NULL;
  return code;
}

struct table {
  bool has_arrived;
  int rows, columns;
  char **cells, *error;
};

/* The pointers and then the strings, in one block. */
static char **copy_cells(char **cells, int count) {
  size_t size = (count + 1ULL) * sizeof *cells;
  for (int i = 0; i < count; i++)
    size += cells[i] ? strlen(cells[i]) + 1 : 0;
  char **copy = malloc(size);
  if (!copy)
    return NULL;
  char *next = (char *)(copy + count + 1);
  for (int i = 0; i < count; i++) {
    copy[i] = cells[i] ? next : NULL;
    if (cells[i])
      next = stpcpy(next, cells[i]) + 1;
  }
  copy[count] = NULL;
  return copy;
}

void ON(table)(ticket connection, char **cells, int count, int columns,
               const char *error) {
  sqlite3 *db = GLUE(find_connection)(connection);
  struct table *table = db ? db->table : NULL;
  bool is_whole = columns > 0 ? count >= columns && count % columns == 0
                              : columns == 0 && count == 0;
  if (!table || table->has_arrived || (cells && !is_whole)) {
    lbox_sqlite_broke_the_rules();
    return;
  }
  table->has_arrived = true;
  table->error = error ? sqlite3_mprintf("%s", error) : NULL;
  if (cells && (table->cells = copy_cells(cells, count)) && columns) {
    table->columns = columns;
    table->rows = count / columns - 1;
  }
}

int sqlite3_get_table(sqlite3 *db, const char *sql, char ***cells, int *rows,
                      int *columns, char **error) {
  ENTER(call, db);
  struct table table = {0}, *outer = db->table;
  db->table = &table;
  int code = INSIDE(get_table)(db->ref, sql, db->ticket);
  db->table = outer;
  if (code) {
    free(table.cells);
    table = (struct table){.error = table.error};
  }
  *cells = table.cells;
  if (rows)
    *rows = table.rows;
  if (columns)
    *columns = table.columns;
  if (error)
    *error = table.error;
  else
    free(table.error);
  return code || table.cells ? code : SQLITE_NOMEM;
}

void sqlite3_free_table(char **cells) { free(cells); }
