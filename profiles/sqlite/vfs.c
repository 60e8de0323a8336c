/* SPDX-License-Identifier: MIT */
/*
 * Stand-ins for the library's file systems, with the methods that applications
 * call for themselves. Files are opened only by the library.
 */
#include "root.h"
#include <string.h>

enum { MAX_SYSTEMS = 16, MAX_NAME = 64 };

static struct stand_in {
  sqlite3_vfs vfs;
  char name[MAX_NAME];
} stand_ins[MAX_SYSTEMS];

static int delete(sqlite3_vfs *vfs, const char *path, int syncs) {
  return INSIDE(vfs_call)(vfs->zName, VFS_DELETE, path, syncs).code;
}

static int check_access(sqlite3_vfs *vfs, const char *path, int how, int *may) {
  struct answer answer = INSIDE(vfs_call)(vfs->zName, VFS_ACCESS, path, how);
  *may = answer.number;
  return answer.code;
}

static int pause_for(sqlite3_vfs *vfs, int microseconds) {
  return INSIDE(vfs_call)(vfs->zName, VFS_SLEEP, NULL, microseconds).code;
}

static int time_in_milliseconds(sqlite3_vfs *vfs, sqlite3_int64 *time) {
  struct answer answer = INSIDE(vfs_call)(vfs->zName, VFS_TIME, NULL, 0);
  *time = answer.number;
  return answer.code;
}

static int time_in_days(sqlite3_vfs *vfs, double *days) {
  sqlite3_int64 time;
  int code = time_in_milliseconds(vfs, &time);
  *days = time / 86400000.0;
  return code;
}

static int fill_randomly(sqlite3_vfs *vfs, int size, char *bytes) {
  (void)vfs;
  sqlite3_randomness(size, bytes);
  return size;
}

static int refuse_to_open(sqlite3_vfs *vfs, const char *path,
                          sqlite3_file *file, int flags, int *granted) {
  (void)vfs, (void)path, (void)flags, (void)granted;
  file->pMethods = NULL;
  return SQLITE_CANTOPEN;
}

static int refuse_to_resolve(sqlite3_vfs *vfs, const char *path, int size,
                             char *full) {
  (void)vfs, (void)path, (void)size, (void)full;
  return SQLITE_CANTOPEN;
}

static sqlite3_vfs *stand_in_for(const char *name) {
  struct stand_in *s = stand_ins;
  while (s != stand_ins + MAX_SYSTEMS && s->vfs.zName &&
         strcmp(s->name, name) != 0)
    s++;
  if (s == stand_ins + MAX_SYSTEMS || strlen(name) >= MAX_NAME)
    return NULL;
  if (!s->vfs.zName)
    s->vfs = (sqlite3_vfs){.iVersion = 2,
                           .szOsFile = sizeof(sqlite3_file),
                           .mxPathname = 512,
                           .zName = strcpy(s->name, name),
                           .xOpen = refuse_to_open,
                           .xDelete = delete,
                           .xAccess = check_access,
                           .xFullPathname = refuse_to_resolve,
                           .xRandomness = fill_randomly,
                           .xSleep = pause_for,
                           .xCurrentTime = time_in_days,
                           .xCurrentTimeInt64 = time_in_milliseconds};
  return &s->vfs;
}

/* The default comes first. */
sqlite3_vfs *sqlite3_vfs_find(const char *wanted) {
  static sqlite3_mutex mutex;
  sqlite3_vfs *found = NULL, *first, **link = &first;
  const char *name;
  lock(&mutex);
  for (int i = 0; i < MAX_SYSTEMS && (name = INSIDE(vfs_name)(i)); i++) {
    sqlite3_vfs *vfs = stand_in_for(name);
    if (!vfs)
      continue;
    if (!found && (!wanted || !strcmp(name, wanted)))
      found = vfs;
    *link = vfs;
    link = &vfs->pNext;
  }
  *link = NULL;
  unlock(&mutex);
  return found;
}
