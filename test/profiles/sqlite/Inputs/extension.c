// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// SQL functions that are linked with the library, and misbehave on request:
//   peek(address)  the string that is there
//   fail_at(n)     crashes in place of the nth change to a file from now
#include <sqlite3.h>
#include <stdint.h>
#include <unistd.h>

static int changes_left;

static void peek(sqlite3_context *c, int count, sqlite3_value **args) {
  const char *text = (char *)(intptr_t)sqlite3_value_int64(args[0]);
  sqlite3_result_text(c, text, -1, SQLITE_TRANSIENT);
}

static void fail_at(sqlite3_context *c, int count, sqlite3_value **args) {
  changes_left = sqlite3_value_int(args[0]);
}

static void count_change(void) {
  if (changes_left && !--changes_left)
    __builtin_trap();
}

static ssize_t write_at(int file, const void *bytes, size_t size, off_t at) {
  count_change();
  return pwrite(file, bytes, size, at);
}

static int remove_file(const char *path) {
  count_change();
  return unlink(path);
}

static int add_functions(sqlite3 *db) {
  sqlite3_create_function(db, "peek", 1, SQLITE_UTF8, 0, peek, 0, 0);
  return sqlite3_create_function(db, "fail_at", 1, SQLITE_UTF8, 0, fail_at, 0,
                                 0);
}

__attribute__((constructor)) static void install(void) {
  sqlite3_auto_extension((void (*)(void))add_functions);
  sqlite3_vfs *vfs = sqlite3_vfs_find(0);
  vfs->xSetSystemCall(vfs, "pwrite", (sqlite3_syscall_ptr)write_at);
  vfs->xSetSystemCall(vfs, "pwrite64", (sqlite3_syscall_ptr)write_at);
  vfs->xSetSystemCall(vfs, "unlink", (sqlite3_syscall_ptr)remove_file);
}
