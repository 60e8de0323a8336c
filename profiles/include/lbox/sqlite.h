/* SPDX-License-Identifier: MIT */
/*
 * SQLite in the compartment "sqlite". See docs/profiles/sqlite.md.
 *
 * The functions here keep no state, and are entries as they stand. The glue
 * defines the other covered ones in the root, under their own names.
 */
#ifndef LBOX_SQLITE_H
#define LBOX_SQLITE_H

#include <lbox/profile.h>
#include <sqlite3.h>

/* With LBOX_RECOVER: the result code after a fault, or for what a reset ended.
 */
#define LBOX_SQLITE_FAULT SQLITE_INTERNAL

#define LBOX_SQLITE_ENTRY(...) LBOX_PROFILE_ENTRY("sqlite", __VA_ARGS__)

#ifdef __LATTICE_BOX__
#ifdef __cplusplus
extern "C" {
#endif

/* clang-format off */
LBOX_SQLITE_ENTRY(0) LBOX_RETURNS_STRING const char *sqlite3_libversion(void);
LBOX_SQLITE_ENTRY(0) LBOX_RETURNS_STRING const char *sqlite3_sourceid(void);
LBOX_SQLITE_ENTRY(0) LBOX_RETURNS_STRING const char *sqlite3_compileoption_get(int);
LBOX_SQLITE_ENTRY(0) LBOX_RETURNS_STRING const char *sqlite3_errstr(int);
LBOX_SQLITE_ENTRY(0) int sqlite3_libversion_number(void);
LBOX_SQLITE_ENTRY(0) int sqlite3_compileoption_used(const char *name LBOX_STRING);
LBOX_SQLITE_ENTRY(0) int sqlite3_threadsafe(void);

LBOX_SQLITE_ENTRY(LBOX_SQLITE_FAULT) int sqlite3_initialize(void);
LBOX_SQLITE_ENTRY(LBOX_SQLITE_FAULT) int sqlite3_shutdown(void);
LBOX_SQLITE_ENTRY(LBOX_SQLITE_FAULT) int sqlite3_enable_shared_cache(int);
LBOX_SQLITE_ENTRY(0) int sqlite3_sleep(int);

LBOX_SQLITE_ENTRY(0) sqlite3_int64 sqlite3_memory_used(void);
LBOX_SQLITE_ENTRY(0) sqlite3_int64 sqlite3_memory_highwater(int);
LBOX_SQLITE_ENTRY(0) int sqlite3_release_memory(int);
LBOX_SQLITE_ENTRY(-1) sqlite3_int64 sqlite3_soft_heap_limit64(sqlite3_int64);
LBOX_SQLITE_ENTRY(-1) sqlite3_int64 sqlite3_hard_heap_limit64(sqlite3_int64);
LBOX_SQLITE_ENTRY(LBOX_SQLITE_FAULT)
int sqlite3_status(int, int *now LBOX_OUT(1), int *most LBOX_OUT(1), int);
LBOX_SQLITE_ENTRY(LBOX_SQLITE_FAULT)
int sqlite3_status64(int, sqlite3_int64 *now LBOX_OUT(1), sqlite3_int64 *most LBOX_OUT(1), int);

LBOX_SQLITE_ENTRY(0) int sqlite3_complete(const char *sql LBOX_STRING);
LBOX_SQLITE_ENTRY(LBOX_SQLITE_FAULT)
int sqlite3_strglob(const char *pattern LBOX_STRING, const char *text LBOX_STRING);
LBOX_SQLITE_ENTRY(LBOX_SQLITE_FAULT)
int sqlite3_strlike(const char *pattern LBOX_STRING, const char *text LBOX_STRING, unsigned);
LBOX_SQLITE_ENTRY(0) int sqlite3_keyword_count(void);
LBOX_SQLITE_ENTRY(0) int sqlite3_keyword_check(const char *word LBOX_TEXT(size), int size);
LBOX_SQLITE_ENTRY(LBOX_SQLITE_FAULT)
int sqlite3_keyword_name(int, const char **word LBOX_RETURNS(*size), int *size LBOX_OUT(1));
/* clang-format on */

/*
 * The root's connections and statements are the glue's records, so these cannot
 * be made entries either.
 */
#define LBOX_SQLITE_LACKS_(name, advice)                                       \
  extern __typeof__(sqlite3_##name) sqlite3_##name                             \
      __attribute__((unavailable("not in the SQLite profile; " advice)))

#define LBOX_SQLITE_UTF16_(name) LBOX_SQLITE_LACKS_(name, "use the UTF-8 form")
LBOX_SQLITE_UTF16_(open16);
LBOX_SQLITE_UTF16_(complete16);
LBOX_SQLITE_UTF16_(errmsg16);
LBOX_SQLITE_UTF16_(prepare16);
LBOX_SQLITE_UTF16_(prepare16_v2);
LBOX_SQLITE_UTF16_(prepare16_v3);
LBOX_SQLITE_UTF16_(column_name16);
LBOX_SQLITE_UTF16_(column_decltype16);
LBOX_SQLITE_UTF16_(create_function16);
LBOX_SQLITE_UTF16_(create_collation16);
LBOX_SQLITE_UTF16_(collation_needed16);
LBOX_SQLITE_UTF16_(result_error16);

#define LBOX_SQLITE_EXTENDS_(name)                                             \
  LBOX_SQLITE_LACKS_(name, "compile the extension with -flattice-box=sqlite")
LBOX_SQLITE_EXTENDS_(load_extension);
LBOX_SQLITE_EXTENDS_(auto_extension);
LBOX_SQLITE_EXTENDS_(create_module);
LBOX_SQLITE_EXTENDS_(create_module_v2);
LBOX_SQLITE_EXTENDS_(vfs_register);
LBOX_SQLITE_EXTENDS_(vfs_unregister);
LBOX_SQLITE_EXTENDS_(uri_parameter);
LBOX_SQLITE_EXTENDS_(uri_boolean);
LBOX_SQLITE_EXTENDS_(uri_int64);
LBOX_SQLITE_EXTENDS_(uri_key);
LBOX_SQLITE_EXTENDS_(filename_database);
LBOX_SQLITE_EXTENDS_(filename_journal);
LBOX_SQLITE_EXTENDS_(filename_wal);
LBOX_SQLITE_EXTENDS_(autovacuum_pages);
LBOX_SQLITE_EXTENDS_(rtree_geometry_callback);
LBOX_SQLITE_EXTENDS_(rtree_query_callback);

LBOX_SQLITE_LACKS_(temp_directory, "use PRAGMA temp_store_directory");

#ifdef __cplusplus
}
#endif
#endif

#endif
