/* SPDX-License-Identifier: MIT */
/* Names for addresses, from the program's symbol table. */
#ifndef LBOX_RT_SYMBOLS_H
#define LBOX_RT_SYMBOLS_H

#include <stddef.h>
#include <stdint.h>

struct symbol {
  /* Null if there is none, as in a stripped program. Not terminated. */
  const char *name;
  int length;
  size_t offset;
};

/* The function or variable that holds the address, as its author named it. */
struct symbol __lbox_symbolize(uintptr_t address);

#endif
