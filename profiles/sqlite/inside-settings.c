/* SPDX-License-Identifier: MIT */
/* In the compartment: options, the file systems, and small services. */
#include "inside.h"
#include <stdlib.h>

static void send_log(void *unused, int code, const char *message) {
  (void)unused;
  ON(log)(code, message);
}

/* The application's own buffer is out of reach, so this one takes its place. */
static int set_page_cache(int page_size, int pages) {
  LBOX_COMPARTMENT("sqlite") static void *current;
  void *fresh = pages > 0 && page_size > 0 ? calloc(pages, page_size) : NULL;
  int code = sqlite3_config(SQLITE_CONFIG_PAGECACHE, fresh, page_size, pages);
  free(code ? fresh : current);
  if (!code)
    current = fresh;
  return code;
}

struct answer INSIDE(config)(int option, sqlite3_int64 first,
                             sqlite3_int64 second) {
  int code, size = 0;
  switch (option) {
  case SQLITE_CONFIG_LOG:
    code = sqlite3_config(option, first ? send_log : NULL, NULL);
    break;
  case SQLITE_CONFIG_PAGECACHE:
    code = set_page_cache(first, second);
    break;
  case SQLITE_CONFIG_PCACHE_HDRSZ:
    code = sqlite3_config(option, &size);
    break;
  case SQLITE_CONFIG_MMAP_SIZE:
  case SQLITE_CONFIG_MEMDB_MAXSIZE:
    code = sqlite3_config(option, first, second);
    break;
  default:
    code = sqlite3_config(option, (int)first, (int)second);
  }
  return (struct answer){code, size};
}

struct answer INSIDE(db_config)(ref db, int option, int first, int second) {
  int state = 0;
  int code = is_stale(db) ? FAULT
             : option == SQLITE_DBCONFIG_LOOKASIDE
                 ? sqlite3_db_config(object_of(db), option, NULL, first, second)
                 : sqlite3_db_config(object_of(db), option, first, &state);
  return (struct answer){code, state};
}

int INSIDE(name_main)(ref db, const char *name) {
  return is_stale(db) ? FAULT
                      : sqlite3_db_config(object_of(db),
                                          SQLITE_DBCONFIG_MAINDBNAME, name);
}

struct answer INSIDE(file_control)(ref db, const char *schema, int option,
                                   sqlite3_int64 number, bool is_wide) {
  int narrow = number;
  int code = is_stale(db)
                 ? FAULT
                 : sqlite3_file_control(object_of(db), schema, option,
                                        is_wide ? (void *)&number : &narrow);
  return (struct answer){code, is_wide ? number : narrow};
}

const char *INSIDE(vfs_name)(int index) {
  sqlite3_vfs *vfs = sqlite3_vfs_find(NULL);
  while (vfs && index--)
    vfs = vfs->pNext;
  return vfs ? vfs->zName : NULL;
}

struct answer INSIDE(vfs_call)(const char *name, enum vfs_method method,
                               const char *path, int number) {
  sqlite3_vfs *vfs = sqlite3_vfs_find(name);
  int code = SQLITE_NOTFOUND, found = 0;
  sqlite3_int64 time = 0;
  if (!vfs)
    return (struct answer){code, 0};
  if (method == VFS_DELETE && vfs->xDelete)
    code = vfs->xDelete(vfs, path, number);
  else if (method == VFS_ACCESS)
    code = vfs->xAccess(vfs, path, number, &found);
  else if (method == VFS_SLEEP)
    code = vfs->xSleep(vfs, number);
  else if (method == VFS_TIME && vfs->iVersion >= 2 && vfs->xCurrentTimeInt64)
    code = vfs->xCurrentTimeInt64(vfs, &time);
  return (struct answer){code, method == VFS_TIME ? time : found};
}

void INSIDE(randomness)(void *bytes, int size) {
  sqlite3_randomness(size, bytes);
}

void INSIDE(log)(int code, const char *message) {
  sqlite3_log(code, "%s", message);
}

int INSIDE(format)(char *text, int capacity, const char *format, int width,
                   int precision, union number number, bool is_real,
                   bool allocates) {
  int length = -1;
  if (allocates && sqlite3_initialize())
    return length;
  if (is_real)
    sqlite3_snprintf(capacity, text, format, width, precision, number.real,
                     &length);
  else
    sqlite3_snprintf(capacity, text, format, width, precision, number.integer,
                     &length);
  return length;
}
