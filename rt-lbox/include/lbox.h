/* SPDX-License-Identifier: MIT */
/*
 * LatticeBox compartments. docs/annotations.md and docs/runtime.md are the
 * reference. Without -flattice-box the macros vanish and the functions treat
 * the program as one compartment, so annotated code builds with any compiler.
 */
#ifndef LBOX_H
#define LBOX_H

#include <stdbool.h>
#include <stddef.h>
#ifndef __LATTICE_BOX__
#include <stdlib.h>
#endif

#ifdef __LATTICE_BOX__
#define LBOX_ATTRIBUTE_(attribute) __attribute__((attribute))
#else
#define LBOX_ATTRIBUTE_(attribute)
#endif

/* The function or variable belongs to the compartment. */
#define LBOX_COMPARTMENT(name) LBOX_ATTRIBUTE_(lbox_compartment(name))
/* The function belongs to the compartment, and the root may call it. */
#define LBOX_ENTRY(name) LBOX_ATTRIBUTE_(lbox_entry(name))
/* These compartments may call the entry too. */
#define LBOX_CALLERS(...) LBOX_ATTRIBUTE_(lbox_callers(__VA_ARGS__))
/* The function stays where it is defined, and these compartments may call it.
 */
#define LBOX_CALLBACK(...) LBOX_ATTRIBUTE_(lbox_callback(__VA_ARGS__))

/* After a pointer parameter: this many elements are copied in, out or both. */
#define LBOX_IN(count) LBOX_ATTRIBUTE_(lbox_in(count))
#define LBOX_OUT(count) LBOX_ATTRIBUTE_(lbox_out(count))
#define LBOX_INOUT(count) LBOX_ATTRIBUTE_(lbox_inout(count))
/* After a pointer parameter: a NUL-terminated string is copied in. */
#define LBOX_STRING LBOX_ATTRIBUTE_(lbox_string)

/* Reserved. With -flattice-box, each is an error in this release. */
#define LBOX_SHARED(...) LBOX_ATTRIBUTE_(lbox_shared(__VA_ARGS__))
#define LBOX_HANDLE LBOX_ATTRIBUTE_(lbox_handle)
#define LBOX_ON_FAULT(...) LBOX_ATTRIBUTE_(lbox_on_fault(__VA_ARGS__))

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lbox_compartment *lbox_t;

#ifdef __LATTICE_BOX__

/* The compartment with this name, or null. "root" names the root. */
lbox_t lbox_find(const char *name);

/* malloc and free, in the compartment's heap. */
void *lbox_alloc(lbox_t compartment, size_t size);
void lbox_free(lbox_t compartment, void *memory);

/* May the compartment read every byte of this range? */
bool lbox_can_access(lbox_t compartment, const void *start, size_t size);

int lbox_reset(lbox_t compartment)
    __attribute__((unavailable("not supported in this release")));

#else

static __inline__ lbox_t lbox_find(const char *name) {
  static char everything;
  return name ? (lbox_t)(void *)&everything : NULL;
}

static __inline__ void *lbox_alloc(lbox_t compartment, size_t size) {
  return compartment ? malloc(size) : NULL;
}

static __inline__ void lbox_free(lbox_t compartment, void *memory) {
  if (compartment)
    free(memory);
}

static __inline__ bool lbox_can_access(lbox_t compartment, const void *start,
                                       size_t size) {
  return compartment && (start || !size);
}

static __inline__ int lbox_reset(lbox_t compartment) {
  (void)compartment;
  return -1;
}

#endif

#ifdef __cplusplus
}
#endif

#endif
