// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Blobs, backups and images of a database.
// RUN: %{same} && same
// RUN: FileCheck %s < boxed.out
#include "Inputs/show.h"

static void use_blobs(sqlite3 *db) {
  enum { SIZE = 700001 };
  static char written[SIZE], read[SIZE];
  for (int i = 0; i < SIZE; i++)
    written[i] = i % 251;
  run(db,
      "CREATE TABLE t(b); INSERT INTO t VALUES (zeroblob(700001)), ('small')");
  sqlite3_blob *blob;
  SHOW(sqlite3_blob_open(db, "main", "t", "b", 9, 0, &blob));
  MUST(!blob);
  OK(sqlite3_blob_open(db, "main", "t", "b", 1, 1, &blob));
  SHOW(sqlite3_blob_bytes(blob));
  OK(sqlite3_blob_write(blob, written, SIZE, 0));
  OK(sqlite3_blob_read(blob, read, SIZE, 0));
  MUST(!memcmp(read, written, SIZE));

  OK(sqlite3_blob_reopen(blob, 2));
  const int ranges[][2] = {{5, 0},  {0, 5},  {2, 3},        {3, 3},
                           {-1, 0}, {1, -1}, {INT32_MAX, 1}};
  for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
    char text[] = "-----";
    SHOW(sqlite3_blob_read(blob, text, ranges[i][0], ranges[i][1]));
    SHOW_TEXT(text);
    SHOW(sqlite3_blob_write(blob, "SMALL", ranges[i][0], ranges[i][1]));
  }
  run(db, "UPDATE t SET b = 'changed' WHERE rowid = 2");
  SHOW(sqlite3_blob_read(blob, read, 1, 0));
  SHOW(sqlite3_blob_bytes(blob));
  SHOW(sqlite3_blob_close(blob));
  SHOW(sqlite3_blob_close(NULL));

  sqlite3_stmt *s = prepare(db, "SELECT b FROM t WHERE b = ?");
  OK(sqlite3_bind_blob(s, 1, written, SIZE, SQLITE_STATIC));
  MUST(sqlite3_step(s) == SQLITE_ROW && sqlite3_column_bytes(s, 0) == SIZE);
  MUST(!memcmp(sqlite3_column_blob(s, 0), written, SIZE));
  OK(sqlite3_finalize(s));
}

static void use_images(sqlite3 *db) {
  sqlite3_int64 size;
  MUST(!sqlite3_serialize(db, "none", &size, 0));
  SHOW(size);
  MUST(!sqlite3_serialize(db, "main", &size, SQLITE_SERIALIZE_NOCOPY));
  SHOW(size);
  unsigned char *image = sqlite3_serialize(db, "main", &size, 0);
  show_bytes(image, 100);
  sqlite3 *copy = connect_to(":memory:");
  OK(sqlite3_deserialize(copy, "main", image, size, size,
                         SQLITE_DESERIALIZE_READONLY));
  query(copy, "SELECT length(b) FROM t; DELETE FROM t");
  OK(sqlite3_deserialize(copy, "main", image, size, size, 0));
#ifdef __LATTICE_BOX__
  // The application's buffer could not show the change, so there is none.
  MUST(sqlite3_exec(copy, "DELETE FROM t", NULL, NULL, NULL) ==
       SQLITE_READONLY);
#endif
  OK(sqlite3_deserialize(copy, "main", image, size, size,
                         SQLITE_DESERIALIZE_FREEONCLOSE |
                             SQLITE_DESERIALIZE_RESIZEABLE));
  // CHECK: row: n=4
  query(copy, "INSERT INTO t SELECT * FROM t; SELECT count(*) AS n FROM t");
  OK(sqlite3_close(copy));
}

int main(void) {
  sqlite3 *db = connect_to(":memory:"), *file = connect_to("data/a.db");
  use_blobs(db);
  use_images(db);
  MUST(!sqlite3_backup_init(file, "main", db, "none"));
  SHOW_TEXT(sqlite3_errmsg(file));
  sqlite3_backup *backup = sqlite3_backup_init(file, "main", db, "main");
  OK(sqlite3_close_v2(db));
  while (sqlite3_backup_step(backup, 100) == SQLITE_OK)
    printf("%d of %d\n", sqlite3_backup_remaining(backup),
           sqlite3_backup_pagecount(backup));
  OK(sqlite3_backup_finish(backup));
  // CHECK: row: n=700008
  query(file, "SELECT sum(length(b)) AS n FROM t");
  OK(sqlite3_close(file));
}
