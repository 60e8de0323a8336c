/* SPDX-License-Identifier: MIT */
/* Blobs, backups and images of a database. */
#include "root.h"
#include <stdlib.h>

struct sqlite3_blob {
  ref ref;
  sqlite3 *db;
  /* Applications ask once to allocate and again to read, so it cannot grow. */
  int size;
};

static int size_of(sqlite3_blob *blob) {
  int size = INSIDE(blob_bytes)(blob->ref);
  return size < 0 ? 0 : size;
}

int sqlite3_blob_open(sqlite3 *db, const char *schema, const char *table,
                      const char *column, sqlite3_int64 row, int writes,
                      sqlite3_blob **result) {
  ENTER(call, db);
  sqlite3_blob *blob = malloc(sizeof *blob);
  *result = NULL;
  if (!blob)
    return SQLITE_NOMEM;
  struct answer opened =
      INSIDE(blob_open)(db->ref, schema, table, column, row, writes);
  if ((int)opened.code) {
    free(blob);
    return opened.code;
  }
  *blob = (sqlite3_blob){{opened.number, db->ref.epoch}, db, 0};
  blob->size = size_of(blob);
  db->users++;
  *result = blob;
  return SQLITE_OK;
}

int sqlite3_blob_reopen(sqlite3_blob *blob, sqlite3_int64 row) {
  if (!blob)
    return SQLITE_MISUSE;
  ENTER(call, blob->db);
  int code = INSIDE(blob_reopen)(blob->ref, row);
  blob->size = size_of(blob);
  return code;
}

int sqlite3_blob_close(sqlite3_blob *blob) {
  if (!blob)
    return SQLITE_OK;
  ENTER(call, blob->db);
  int code = INSIDE(blob_close)(blob->ref);
  blob->db->users--;
  free(blob);
  return code;
}

int sqlite3_blob_bytes(sqlite3_blob *blob) { return blob ? blob->size : 0; }

/* SQLite refuses a range that is not in the blob, and touches no byte. */
static int size_in(const sqlite3_blob *blob, int size, int offset) {
  return size >= 0 && offset >= 0 && size <= blob->size - offset ? size : 0;
}

static int end_transfer(sqlite3_blob *blob, int code) {
  if (code == SQLITE_ABORT)
    blob->size = 0;
  return code;
}

int sqlite3_blob_read(sqlite3_blob *blob, void *bytes, int size, int offset) {
  if (!blob)
    return SQLITE_MISUSE;
  ENTER(call, blob->db);
  int result = INSIDE(blob_read)(blob->ref, bytes, size_in(blob, size, offset),
                                 size, offset);
  if (result >= 0)
    return result == size ? SQLITE_OK : SQLITE_IOERR_SHORT_READ;
  return end_transfer(blob, -(unsigned)result);
}

int sqlite3_blob_write(sqlite3_blob *blob, const void *bytes, int size,
                       int offset) {
  if (!blob)
    return SQLITE_MISUSE;
  ENTER(call, blob->db);
  return end_transfer(blob, INSIDE(blob_write)(blob->ref, bytes,
                                               size_in(blob, size, offset),
                                               size, offset));
}

/* SQLite too locks the source before the destination. */
#define ENTER_BOTH(from, to)                                                   \
  ENTER(source, from);                                                         \
  ENTER(destination, to)

sqlite3_backup *sqlite3_backup_init(sqlite3 *to, const char *to_name,
                                    sqlite3 *from, const char *from_name) {
  ENTER_BOTH(from, to);
  sqlite3_backup *backup = malloc(sizeof *backup);
  uintptr_t address =
      backup ? INSIDE(backup_init)(to->ref, to_name, from->ref, from_name) : 0;
  if (!address) {
    free(backup);
    return NULL;
  }
  *backup = (sqlite3_backup){{address, to->ref.epoch}, to, from};
  to->users++;
  from->users++;
  return backup;
}

int sqlite3_backup_step(sqlite3_backup *backup, int pages) {
  ENTER_BOTH(backup->from, backup->to);
  return INSIDE(backup_step)(backup->ref, pages);
}

int sqlite3_backup_finish(sqlite3_backup *backup) {
  if (!backup)
    return SQLITE_OK;
  ENTER_BOTH(backup->from, backup->to);
  int code = INSIDE(backup_finish)(backup->ref);
  backup->to->users--;
  backup->from->users--;
  free(backup);
  return code;
}

unsigned char *sqlite3_serialize(sqlite3 *db, const char *schema,
                                 sqlite3_int64 *size, unsigned flags) {
  ENTER(call, db);
  bool copies = !(flags & SQLITE_SERIALIZE_NOCOPY);
  struct span image = INSIDE(serialize)(db->ref, schema, copies);
  if (size)
    *size = image.size;
  return copies ? GLUE(take)(db, image) : NULL;
}

int sqlite3_deserialize(sqlite3 *db, const char *schema, unsigned char *image,
                        sqlite3_int64 size, sqlite3_int64 capacity,
                        unsigned flags) {
  ENTER(call, db);
  bool is_given = flags & SQLITE_DESERIALIZE_FREEONCLOSE;
  /* A buffer that stays the application's would not see what is written. */
  if (!is_given && image)
    flags |= SQLITE_DESERIALIZE_READONLY;
  int code =
      size < 0 || capacity < size
          ? SQLITE_MISUSE
          : INSIDE(deserialize)(db->ref, schema, image, size, capacity, flags);
  if (is_given)
    sqlite3_free(image);
  return code;
}
