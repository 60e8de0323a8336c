/* SPDX-License-Identifier: MIT */
/* Looks function pointers up in the linker's table. */
#include "rt-lbox/root/functions.h"
#include "rt-lbox/root/memory.h"

extern const struct lbox_function_row __lbox_functions[];

/* The first address that the holder has for the entry of this row, or 0. */
static uintptr_t view_of(const struct lbox_function_row *row, unsigned holder,
                         bool allow_thunk) {
  uint64_t entry = row->entry;
  while (row != __lbox_functions && row[-1].entry == entry)
    row--;
  for (; row->address && row->entry == entry; row++)
    if (row->holder == holder && (allow_thunk || !row->is_thunk))
      return row->address;
  return 0;
}

/* Or the end. A program with many compartments has a long table. */
static const struct lbox_function_row *first_row_of(uintptr_t function) {
  static const struct lbox_function_row *_Atomic found[509];
  const struct lbox_function_row *_Atomic *hint =
      &found[function % (sizeof found / sizeof *found)];
  const struct lbox_function_row *row =
      __c11_atomic_load(hint, __ATOMIC_RELAXED);
  if (row && row->address == function)
    return row;
  for (row = __lbox_functions; row->address && row->address != function;)
    row++;
  __c11_atomic_store(hint, row, __ATOMIC_RELAXED);
  return row;
}

uintptr_t __lbox_translate(uintptr_t function, uint64_t signature,
                           const struct lbox_compartment *sender,
                           const struct lbox_compartment *receiver) {
  /* Identical code may have been folded, so one address may be several rows. */
  for (const struct lbox_function_row *row = first_row_of(function);
       row->address; row++) {
    if (row->address != function ||
        !(is_root(sender) || row->signature == signature))
      continue;
    bool is_senders = row->holder == sender->label ||
                      (row->is_thunk && view_of(row, sender->label, false));
    uintptr_t view = is_senders ? view_of(row, receiver->label, true) : 0;
    if (view)
      return view;
  }
  /* The root may hand back what it read from the receiver's memory. */
  return is_root(sender) && __lbox_is_code_of(receiver, function) ? function
                                                                  : 0;
}

uintptr_t __lbox_route_to(uintptr_t root_entry, unsigned label) {
  for (const struct lbox_function_row *row = __lbox_functions; row->address;
       row++)
    if (row->address == root_entry && row->holder == LBOX_LABEL_TOP) {
      uintptr_t view = view_of(row, label, false);
      if (view)
        return view;
    }
  return 0;
}
