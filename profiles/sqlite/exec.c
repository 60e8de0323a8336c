/* SPDX-License-Identifier: MIT */
/* The calls that run SQL to its end. */
#include "root.h"
#include <stdlib.h>
#include <string.h>

struct table {
  bool has_arrived;
  int rows, columns;
  char **cells, *error;
};

struct receiver {
  sqlite3_callback callback;
  void *data;
  struct table *table;
};

static struct receiver find_receiver(ticket connection) {
  sqlite3 *db = GLUE(find_connection)(connection);
  const struct call *call = GLUE(innermost);
  return db && call->db == db && call->receiver ? *call->receiver
                                                : (struct receiver){0};
}

int ON(row)(ticket connection, char **values, char **names, int count) {
  struct receiver to = find_receiver(connection);
  if (!to.callback || !names) {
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
  SUSPEND();
  int stops = to.callback(to.data, count, values ? ended : NULL, names);
  if (ended != few)
    free(ended);
  return stops;
}

int sqlite3_exec(sqlite3 *db, const char *sql, sqlite3_callback callback,
                 void *data, char **error) {
  db = connection_or_none(db);
  ENTER(call, db);
  call.receiver = &(struct receiver){callback, data, NULL};
  int code = INSIDE(exec)(db->ref, sql, callback ? db->ticket : 0);
  if (error)
    *error = code ? sqlite3_mprintf("%s", sqlite3_errmsg(db)) : NULL;
  return code;
}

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
  struct table *table = find_receiver(connection).table;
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
  struct table table = {0};
  call.receiver = &(struct receiver){.table = &table};
  int code = INSIDE(get_table)(db->ref, sql, db->ticket);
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
