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
#include <stdint.h>

#ifndef __LATTICE_BOX__
#include <stdlib.h>
#include <string.h>
#endif

/* With this, a stock clang-tidy can be given -D__LATTICE_BOX__. */
#if defined(__LATTICE_BOX__) && !defined(__clang_analyzer__)
#define LBOX_ATTRIBUTE_(...) __attribute__((__VA_ARGS__))
#else
#define LBOX_ATTRIBUTE_(...)
#endif

/* The function or variable belongs to the compartment. */
#define LBOX_COMPARTMENT(name) LBOX_ATTRIBUTE_(lbox_compartment(name))
/* Only these compartments, and those above them, reach the variable. */
#define LBOX_SHARED(...) LBOX_ATTRIBUTE_(lbox_shared(__VA_ARGS__))
/* The function belongs to the compartment, and the root may call it. */
#define LBOX_ENTRY(name) LBOX_ATTRIBUTE_(lbox_entry(name))
/* These compartments may call the entry too. */
#define LBOX_CALLERS(...) LBOX_ATTRIBUTE_(lbox_callers(__VA_ARGS__))
/* The function stays where it is defined, and these compartments may call it.
 */
#define LBOX_CALLBACK(...) LBOX_ATTRIBUTE_(lbox_callback(__VA_ARGS__))
/* After a fault in its compartment, the entry returns this constant. */
#define LBOX_ON_FAULT(...) LBOX_ATTRIBUTE_(lbox_on_fault(__VA_ARGS__))

/* Contracts: see docs/contracts.md. */

/* After an integer parameter, or before a function: the legal values. */
#define LBOX_RANGE(least, most) LBOX_ATTRIBUTE_(lbox_range(least, most))

/* After a pointer parameter: this many elements are copied in, out or both. */
#define LBOX_IN(count) LBOX_ATTRIBUTE_(lbox_in(count))
#define LBOX_OUT(count) LBOX_ATTRIBUTE_(lbox_out(count))
#define LBOX_INOUT(count) LBOX_ATTRIBUTE_(lbox_inout(count))
/* After a pointer parameter: a NUL-terminated string is copied in. */
#define LBOX_STRING LBOX_ATTRIBUTE_(lbox_string)
/* After a pointer parameter: the compartment gets a handle in its place. */
#define LBOX_HANDLE LBOX_ATTRIBUTE_(lbox_handle)
/* This many bytes and a NUL are copied in, or a string if it is negative. */
#define LBOX_TEXT(count) LBOX_ATTRIBUTE_(lbox_text(count))
/* An array of strings is copied in: this many, or up to a null. */
#define LBOX_STRING_ARRAY(count) LBOX_ATTRIBUTE_(lbox_string_array(count))
#define LBOX_STRING_LIST LBOX_ATTRIBUTE_(lbox_string_list)
/* The object lives in the compartment, and this address only names it. */
#define LBOX_RESIDENT LBOX_ATTRIBUTE_(lbox_resident)
/* A copy that the compartment returned crosses as its original. */
#define LBOX_RETURNED LBOX_ATTRIBUTE_(lbox_returned)

/* Some marks name what is not in scope, so they take it as text. */
#define LBOX_TEXT_OF_(...) #__VA_ARGS__

/* After a contract: only this many elements are copied back. */
#define LBOX_FILLED(count) LBOX_ATTRIBUTE_(lbox_filled(LBOX_TEXT_OF_(count)))
/* After a contract: it lasts until a reset, or until the owner is released. */
#define LBOX_KEPT LBOX_ATTRIBUTE_(lbox_kept)
#define LBOX_KEPT_BY(owner) LBOX_ATTRIBUTE_(lbox_kept_by(LBOX_TEXT_OF_(owner)))
/* After a pointer parameter: the call ends what this owns. */
#define LBOX_RELEASES LBOX_ATTRIBUTE_(lbox_releases)

/* After a contract on a struct: what one of its pointers stands for. */
#define LBOX_MEMBER_IN(member, count)                                          \
  LBOX_ATTRIBUTE_(lbox_member_in(LBOX_TEXT_OF_(member), LBOX_TEXT_OF_(count)))
#define LBOX_MEMBER_OUT(member, count)                                         \
  LBOX_ATTRIBUTE_(lbox_member_out(LBOX_TEXT_OF_(member), LBOX_TEXT_OF_(count)))
#define LBOX_MEMBER_INOUT(member, count)                                       \
  LBOX_ATTRIBUTE_(                                                             \
      lbox_member_inout(LBOX_TEXT_OF_(member), LBOX_TEXT_OF_(count)))
#define LBOX_MEMBER_STRING(member)                                             \
  LBOX_ATTRIBUTE_(lbox_member_string(LBOX_TEXT_OF_(member)))
#define LBOX_MEMBER_PRIVATE(member)                                            \
  LBOX_ATTRIBUTE_(lbox_member_private(LBOX_TEXT_OF_(member)))

/* Before a function, or after a pointer to a pointer: what comes back. */
#define LBOX_RETURNS(count) LBOX_ATTRIBUTE_(lbox_returns(LBOX_TEXT_OF_(count)))
#define LBOX_RETURNS_STRING LBOX_ATTRIBUTE_(lbox_returns_string)
#define LBOX_RETURNS_INTO(buffer)                                              \
  LBOX_ATTRIBUTE_(lbox_returns_into(LBOX_TEXT_OF_(buffer)))
#define LBOX_RETURNS_HANDLE LBOX_ATTRIBUTE_(lbox_returns_handle)
/* Beside one of the first two: the caller frees the copy with free. */
#define LBOX_MALLOCED LBOX_ATTRIBUTE_(lbox_malloced)

/* What lbox-draft leaves in place of a contract. It is an error. */
#define LBOX_UNDECIDED(choices) LBOX_ATTRIBUTE_(lbox_undecided(choices))

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lbox_compartment *lbox_t;

enum lbox_fault_kind {
  LBOX_FAULT_LABEL = 1,   /* it touched another's memory */
  LBOX_FAULT_MEMORY,      /* it touched unmapped or protected memory */
  LBOX_FAULT_LANDING,     /* it jumped to what is not a gate */
  LBOX_FAULT_INSTRUCTION, /* it ran an illegal instruction, or a trap */
  LBOX_FAULT_GATE,        /* a gate refused its call or its return */
  LBOX_FAULT_VALUE,       /* it sent a bad pointer, length or handle */
  LBOX_FAULT_EXIT,        /* it called abort or exit */
  LBOX_FAULT_DEADLINE,    /* it ran past its deadline */
  LBOX_FAULT_ABANDONED    /* a call into it was cut short from outside */
};

struct lbox_fault {
  enum lbox_fault_kind kind;
  uintptr_t pc;      /* of the instruction, or 0 */
  uintptr_t address; /* of the memory, or 0 */
  char cause[256];
};

#ifdef __LATTICE_BOX__

/* The compartment with this name, or null. "root" names the root. */
lbox_t lbox_find(const char *name);

/* malloc and free, in the compartment's heap. */
void *lbox_alloc(lbox_t compartment, size_t size);
void lbox_free(lbox_t compartment, void *memory);

/* May the compartment read every byte of this range? */
bool lbox_can_access(lbox_t compartment, const void *start, size_t size);
/* memcpy from its memory. False, with nothing of use in to, if it is not. */
bool lbox_read(lbox_t compartment, void *to, const void *from, size_t size);

/*
 * A handle that outlives a call: pass it where an LBOX_HANDLE parameter would
 * take the pointer. It is valid until it is dropped or the compartment is
 * reset. lbox_open_handle returns the pointer, or null if the handle is not
 * valid.
 */
void *lbox_make_handle(lbox_t compartment, void *pointer);
void *lbox_open_handle(lbox_t compartment, void *handle);
void lbox_drop_handle(lbox_t compartment, void *handle);

/* Has the compartment faulted since it was last reset? */
bool lbox_is_faulted(lbox_t compartment);
/* Describes its latest fault, which a reset keeps. False if it has had none. */
bool lbox_last_fault(lbox_t compartment, struct lbox_fault *fault);

/* The rest return 0, or -1 with errno set. */

/* Back to its state at start-up. Fails with EBUSY while a call is open. */
int lbox_reset(lbox_t compartment);
/* Its mappings may hold this many bytes in all. SIZE_MAX lifts the limit. */
int lbox_set_heap_limit(lbox_t compartment, size_t size);
/*
 * The compartment faults if a call from this thread is open in it this long
 * from now, or later. 0 lifts the deadline, and so does the fault.
 */
int lbox_set_deadline(lbox_t compartment, uint64_t nanoseconds);

/* Adds a folder to its policy, for good: see docs/policy.md. */
int lbox_grant_folder(lbox_t compartment, const char *path, bool writable);
/*
 * Hands it a descriptor of the root's, to use and to close. A reset closes it.
 * The root takes it back by closing it.
 */
int lbox_grant_descriptor(lbox_t compartment, int fd);

/* The rest are for compartments too. See docs/lattice.md. */

/* In the body of an entry: who called it. The other takes a string literal. */
__attribute__((nothrow)) unsigned lbox_caller(void);
__attribute__((nothrow)) unsigned lbox_id(const char *compartment);

/* A block in a shared heap of the policy's, or null with errno set. */
void *lbox_shared_alloc(const char *heap, size_t size);
/* Only its owner may free a block, or give it away. 0, or -1 with errno set. */
int lbox_shared_free(void *block);
int lbox_shared_give(void *block, unsigned id);
/* The bytes from here to the end of a live block of a heap of ours, or 0. */
size_t lbox_shared_size(const void *pointer);

/* Gives this thread, and those that it starts, one of the thread labels. */
int lbox_isolate_thread(unsigned number);
/* Zeroed pages that threads with another label cannot reach. */
void *lbox_private_alloc(size_t size);
int lbox_private_free(void *memory);

#else

static __inline__ lbox_t lbox_find(const char *name) {
  /* Any address but null will do. */
  return name ? (lbox_t)(uintptr_t)1 : NULL;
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
  return compartment && size <= UINTPTR_MAX - (uintptr_t)start;
}

static __inline__ bool lbox_read(lbox_t compartment, void *to, const void *from,
                                 size_t size) {
  return lbox_can_access(compartment, from, size) &&
         (!size || memcpy(to, from, size));
}

static __inline__ void *lbox_make_handle(lbox_t compartment, void *pointer) {
  return compartment ? pointer : NULL;
}

static __inline__ void *lbox_open_handle(lbox_t compartment, void *handle) {
  return compartment ? handle : NULL;
}

static __inline__ void lbox_drop_handle(lbox_t compartment, void *handle) {
  (void)compartment;
  (void)handle;
}

/* No part of the program can fault by itself, be reset or be limited. */
static __inline__ bool lbox_is_faulted(lbox_t compartment) {
  (void)compartment;
  return false;
}

static __inline__ bool lbox_last_fault(lbox_t compartment,
                                       struct lbox_fault *fault) {
  (void)fault;
  return lbox_is_faulted(compartment);
}

static __inline__ int lbox_reset(lbox_t compartment) {
  (void)compartment;
  return -1;
}

static __inline__ int lbox_set_heap_limit(lbox_t compartment, size_t size) {
  (void)size;
  return lbox_reset(compartment);
}

static __inline__ int lbox_set_deadline(lbox_t compartment,
                                        uint64_t nanoseconds) {
  (void)nanoseconds;
  return lbox_reset(compartment);
}

/* Every part of the program has every file already. */
static __inline__ int lbox_grant_folder(lbox_t compartment, const char *path,
                                        bool writable) {
  (void)writable;
  return compartment && path ? 0 : -1;
}

static __inline__ int lbox_grant_descriptor(lbox_t compartment, int fd) {
  return compartment && fd >= 0 ? 0 : -1;
}

static __inline__ unsigned lbox_caller(void) { return 0; }

static __inline__ unsigned lbox_id(const char *compartment) {
  (void)compartment;
  return lbox_caller();
}

static __inline__ void *lbox_shared_alloc(const char *heap, size_t size) {
  return heap ? malloc(size) : NULL;
}

static __inline__ int lbox_shared_free(void *block) {
  free(block);
  return 0;
}

static __inline__ int lbox_shared_give(void *block, unsigned id) {
  return block && id == lbox_caller() ? 0 : -1;
}

static __inline__ size_t lbox_shared_size(const void *pointer) {
  return pointer ? UINTPTR_MAX - (uintptr_t)pointer : 0;
}

static __inline__ int lbox_isolate_thread(unsigned number) {
  (void)number;
  return -1;
}

static __inline__ void *lbox_private_alloc(size_t size) {
  return calloc(size, 1);
}

static __inline__ int lbox_private_free(void *memory) {
  return lbox_shared_free(memory);
}

#endif

#ifdef __cplusplus
}
#endif

#endif
