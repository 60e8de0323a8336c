// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The header serves C++, and what is not covered does not build.
// RUN: %{fresh} && mkdir data
// RUN: clang++ -flattice-box -I%{boxed}/sqlite -c %s -o app.o
// RUN: %{cc} %{in-box} app.o -o boxed && lbox-run ./boxed | grep -x '42 not an error'
// RUN: not clang++ -flattice-box -I%{boxed}/sqlite -DMODULE -c %s 2>&1 | FileCheck %s --check-prefix=MODULE
// RUN: clang++ -flattice-box -I%{boxed}/sqlite -DRARE -c %s -o rare.o
// RUN: not %{cc} %{in-box} rare.o 2>&1 | FileCheck %s --check-prefix=RARE
// RUN: not %{cc} %{unboxed} %{profiles}/sqlite/bind.c 2>&1 | FileCheck %s --check-prefix=PLAIN
// MODULE: 'sqlite3_create_module' is unavailable: not in the SQLite profile; compile the extension with -flattice-box=sqlite
// RARE: error: 'sqlite3_test_control' in compartment 'sqlite'
// PLAIN: leave it out of a plain build
#include <lbox/sqlite.h>
#include <stdio.h>

int main() {
  sqlite3 *db;
  sqlite3_open(":memory:", &db);
#ifdef MODULE
  sqlite3_create_module(db, "m", nullptr, nullptr);
#elif defined RARE
  sqlite3_test_control(0);
#endif
  auto print = [](void *, int, char **values, char **) {
    return printf("%s ", *values) < 0 ? 1 : 0;
  };
  puts(sqlite3_errstr(
      sqlite3_exec(db, "SELECT 6 * 7", print, nullptr, nullptr)));
}
