/* SPDX-License-Identifier: MIT */
/*
 * libpng in the compartment "png". See docs/profiles/png.md.
 *
 * The glue defines libpng's functions in the root, so nothing is redeclared
 * here but those that it leaves out.
 */
#ifndef LBOX_PNG_H
#define LBOX_PNG_H

#include <lbox/profile.h>
#include <png.h>

#ifdef __LATTICE_BOX__
#ifdef __cplusplus
extern "C" {
#endif

#define LBOX_PNG_NO_ALLOCATOR_(name)                                           \
  extern __typeof__(name) name __attribute__((__unavailable__(                 \
      "libpng has a heap of its own in its compartment; bound it with "        \
      "lbox_set_heap_limit")))

LBOX_PNG_NO_ALLOCATOR_(png_create_read_struct_2);
LBOX_PNG_NO_ALLOCATOR_(png_create_write_struct_2);
LBOX_PNG_NO_ALLOCATOR_(png_set_mem_fn);
LBOX_PNG_NO_ALLOCATOR_(png_get_mem_ptr);

#ifdef __cplusplus
}
#endif
#endif

#endif
