/* SPDX-License-Identifier: MIT */
/* The table's entries. They run in the compartment, so they call libpng. */
#include "entries.h"

#define P png
#define I info

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define ENTRY_VOID(name, parameters, arguments)                                \
  void INSIDE(name) parameters { (png_##name) arguments; }
#define ENTRY_VALUE(type, name, parameters, arguments)                         \
  FUNCTION type INSIDE(name) parameters { return (png_##name)arguments; }
#define CHUNK(may, chunk, name, parameters, arguments)                         \
  int INSIDE(name) parameters { return (png_##name)arguments != 0; }
/* NOLINTEND(bugprone-macro-parentheses) */
#include "functions.h"
