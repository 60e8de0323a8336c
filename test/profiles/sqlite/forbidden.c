// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// SQLite cannot read the application's memory, not even what it was lent.
// RUN: %{fresh} && mkdir data
// RUN: %{cc} -c %S/Inputs/extension.c -o plain.o && %{cc} %{unboxed} %s plain.o -o plain
// RUN: lbox-run ./plain | grep -x 'row: stolen=open sesame'
// RUN: %{cc} -c %S/Inputs/extension.c -flattice-box=sqlite -o boxed.o
// RUN: %{cc} %{glue-source} %{library} -include lbox/sqlite.h -O0 %s boxed.o -o boxed
// RUN: not lbox-run ./boxed 2>&1 | FileCheck %s --implicit-check-not=sesame
// CHECK: label fault in compartment 'sqlite'
// CHECK: address secret+0x0
#include "Inputs/show.h"

char secret[] = "open sesame";

int main(void) {
  sqlite3 *db = connect_to(":memory:");
  sqlite3_stmt *s = prepare(db, "SELECT ?");
  OK(sqlite3_bind_text(s, 1, secret, 4, SQLITE_STATIC));
  MUST(sqlite3_step(s) == SQLITE_ROW);
  query(db, sqlite3_mprintf("SELECT peek(%lld) AS stolen", (long long)secret));
}
