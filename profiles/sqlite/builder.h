/* SPDX-License-Identifier: MIT */
/* SQLite's string builder, which lives in the root. */
#ifndef LBOX_SQLITE_BUILDER_H
#define LBOX_SQLITE_BUILDER_H

#include "root.h"

struct sqlite3_str {
  char *text;
  /* The capacity and the limit count the NUL. A fixed buffer has no limit. */
  size_t length, capacity, limit;
  int error;
};

void GLUE(append)(sqlite3_str *s, const char *text, size_t size);
/* After this the builder takes no more. Unless it is fixed, it is emptied. */
void GLUE(spoil)(sqlite3_str *s, int error);

#endif
