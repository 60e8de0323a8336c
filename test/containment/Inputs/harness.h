// All that a test includes. docs/containment.md explains the method.
#ifndef LBOX_TEST_CONTAINMENT_HARNESS_H
#define LBOX_TEST_CONTAINMENT_HARNESS_H

#include "abi/gate.h"

#include <errno.h>
#include <fcntl.h>
#include <lbox.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif
#include "guards.h"
#include "image.h"
#include "instructions.h"
#include "observer.h"
#include "sides.h"
#ifdef __cplusplus
}
#endif

#ifdef __LATTICE_BOX__
#define IS_BOXED true
#else
#define IS_BOXED false
#endif

#define PAGE ((long)LBOX_PAGE_SIZE)
#define SLOT_SIZE (1L << LBOX_SLOT_SHIFT)
#define ANONYMOUS (MAP_PRIVATE | MAP_ANONYMOUS)
#define COUNT(array) (sizeof(array) / sizeof *(array))

// The function stays a function, with its own name, and the stubs that it calls
// become part of it. So find_pad finds the pad of its first call.
#define CALL_SITE __attribute__((noinline, flatten))

static inline uintptr_t page_of(uintptr_t address) { return address & -PAGE; }

#endif
