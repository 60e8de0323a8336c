/* SPDX-License-Identifier: MIT */
/*
 * The functions that need nothing but the library's object in place of the
 * root's record. Each line makes a root function, an entry and its declaration:
 *
 *   X(record, locking, result, name, after a fault, (parameters), (arguments))
 *
 * TEXT, STRING and OUT are the contracts, which only an entry may carry. What
 * SQLite does without the connection's mutex is UNLOCKED here too.
 */
#ifndef LBOX_SQLITE_FORWARDS_H
#define LBOX_SQLITE_FORWARDS_H

/* clang-format off */
#define FORWARDS(X, TEXT, STRING, OUT)                                                                \
  X(sqlite3, UNLOCKED, int, changes, 0, (), ())                                                       \
  X(sqlite3, UNLOCKED, sqlite3_int64, changes64, 0, (), ())                                           \
  X(sqlite3, UNLOCKED, int, total_changes, 0, (), ())                                                 \
  X(sqlite3, UNLOCKED, sqlite3_int64, total_changes64, 0, (), ())                                     \
  X(sqlite3, UNLOCKED, sqlite3_int64, last_insert_rowid, 0, (), ())                                   \
  X(sqlite3, UNLOCKED, int, get_autocommit, 1, (), ())                                                \
  X(sqlite3, UNLOCKED, int, errcode, FAULT, (), ())                                                   \
  X(sqlite3, UNLOCKED, int, extended_errcode, FAULT, (), ())                                          \
  X(sqlite3, UNLOCKED, int, system_errno, 0, (), ())                                                  \
  X(sqlite3, UNLOCKED, int, db_readonly, -1, (, STRING(name)), (, name))                              \
  X(sqlite3, UNLOCKED, TEXT, db_filename, 0, (, STRING(name)), (, name))                              \
  X(sqlite3, UNLOCKED, TEXT, db_name, 0, (, int index), (, index))                                    \
  X(sqlite3, LOCKED, int, error_offset, -1, (), ())                                                   \
  X(sqlite3, LOCKED, int, extended_result_codes, FAULT, (, int on), (, on))                           \
  X(sqlite3, LOCKED, int, enable_load_extension, FAULT, (, int on), (, on))                           \
  X(sqlite3, LOCKED, int, txn_state, -1, (, STRING(name)), (, name))                                  \
  X(sqlite3, LOCKED, int, db_release_memory, FAULT, (), ())                                           \
  X(sqlite3, LOCKED, int, db_cacheflush, FAULT, (), ())                                               \
  X(sqlite3, LOCKED, int, db_status, FAULT,                                                           \
    (, int what, OUT(now), OUT(most), int restarts), (, what, now, most, restarts))                   \
  X(sqlite3, LOCKED, int, wal_checkpoint, FAULT, (, STRING(name)), (, name))                          \
  X(sqlite3, LOCKED, int, wal_checkpoint_v2, FAULT,                                                   \
    (, STRING(name), int mode, OUT(frames), OUT(done)), (, name, mode, frames, done))                 \
  X(sqlite3_stmt, UNLOCKED, TEXT, sql, 0, (), ())                                                     \
  X(sqlite3_stmt, UNLOCKED, int, stmt_readonly, 0, (), ())                                            \
  X(sqlite3_stmt, UNLOCKED, int, stmt_isexplain, 0, (), ())                                           \
  X(sqlite3_stmt, UNLOCKED, int, stmt_busy, 0, (), ())                                                \
  X(sqlite3_stmt, UNLOCKED, TEXT, bind_parameter_name, 0, (, int index), (, index))                   \
  X(sqlite3_stmt, UNLOCKED, int, bind_parameter_index, 0, (, STRING(name)), (, name))                 \
  X(sqlite3_stmt, LOCKED, int, stmt_status, 0, (, int what, int restarts), (, what, restarts))        \
  X(sqlite3_stmt, LOCKED, TEXT, column_name, 0, (, int column), (, column))                           \
  X(sqlite3_stmt, LOCKED, TEXT, column_decltype, 0, (, int column), (, column))                       \
  X(sqlite3_backup, UNLOCKED, int, backup_remaining, 0, (), ())                                       \
  X(sqlite3_backup, UNLOCKED, int, backup_pagecount, 0, (), ())
/* clang-format on */

#define SPLICE(...) __VA_ARGS__

#define CROSSING_TEXT LBOX_RETURNS_STRING const char *
#define CROSSING_STRING(name) const char *name LBOX_STRING
#define CROSSING_OUT(name) int *name LBOX_OUT(1)

#endif
