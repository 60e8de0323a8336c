/* SPDX-License-Identifier: MIT */
/* In the compartment: blobs, backups and images of a database. */
#include "inside.h"
#include <string.h>

struct answer INSIDE(blob_open)(ref db, const char *schema, const char *table,
                                const char *column, sqlite3_int64 row,
                                int writes) {
  sqlite3_blob *blob = NULL;
  int code = is_stale(db) ? FAULT
                          : sqlite3_blob_open(object_of(db), schema, table,
                                              column, row, writes, &blob);
  return (struct answer){code, (intptr_t)blob};
}

int INSIDE(blob_reopen)(ref blob, sqlite3_int64 row) {
  return is_stale(blob) ? FAULT : sqlite3_blob_reopen(object_of(blob), row);
}

int INSIDE(blob_close)(ref blob) {
  return is_stale(blob) ? FAULT : sqlite3_blob_close(object_of(blob));
}

int INSIDE(blob_bytes)(ref blob) {
  return is_stale(blob) ? 0 : sqlite3_blob_bytes(object_of(blob));
}

int INSIDE(blob_read)(ref blob, void *bytes, int copied, int size, int offset) {
  int code = is_stale(blob)
                 ? FAULT
                 : sqlite3_blob_read(object_of(blob), bytes, size, offset);
  return code ? -code : copied;
}

int INSIDE(blob_write)(ref blob, const void *bytes, int copied, int size,
                       int offset) {
  (void)copied;
  return is_stale(blob)
             ? FAULT
             : sqlite3_blob_write(object_of(blob), bytes, size, offset);
}

uintptr_t INSIDE(backup_init)(ref to, const char *to_name, ref from,
                              const char *from_name) {
  if (is_stale(to) || is_stale(from))
    return 0;
  return (uintptr_t)sqlite3_backup_init(object_of(to), to_name, object_of(from),
                                        from_name);
}

int INSIDE(backup_step)(ref backup, int pages) {
  return is_stale(backup) ? FAULT
                          : sqlite3_backup_step(object_of(backup), pages);
}

int INSIDE(backup_finish)(ref backup) {
  return is_stale(backup) ? FAULT : sqlite3_backup_finish(object_of(backup));
}

struct span INSIDE(serialize)(ref db, const char *schema, bool copies) {
  sqlite3_int64 size = -1;
  void *image = is_stale(db)
                    ? NULL
                    : sqlite3_serialize(object_of(db), schema, &size,
                                        copies ? 0 : SQLITE_SERIALIZE_NOCOPY);
  return (struct span){copies ? (uintptr_t)image : 0, size};
}

int INSIDE(deserialize)(ref db, const char *schema, const void *image,
                        sqlite3_int64 size, sqlite3_int64 capacity,
                        unsigned flags) {
  if (is_stale(db))
    return FAULT;
  unsigned char *own = sqlite3_malloc64(capacity);
  if (!own && capacity)
    return SQLITE_NOMEM;
  if (own && image)
    memcpy(own, image, size);
  return sqlite3_deserialize(object_of(db), schema, own, size, capacity,
                             flags | SQLITE_DESERIALIZE_FREEONCLOSE);
}
