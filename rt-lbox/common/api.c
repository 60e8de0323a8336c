/* SPDX-License-Identifier: MIT */
/* Those functions of lbox.h that both the root and a compartment may call. */
#define __LATTICE_BOX__ 1
#include "rt-lbox/include/lbox.h"
#include "rt-lbox/protocol.h"
#include <errno.h>

static long call(long number, long a, long b) {
  long result = __lbox_own_call(number, a, b);
  if (result < 0)
    errno = (int)-result;
  return result < 0 ? -1 : result;
}

static void *allocate(long number, long a, long b) {
  long address = call(number, a, b);
  return address < 0 ? NULL : (void *)address;
}

void *lbox_shared_alloc(const char *heap, size_t size) {
  return allocate(LBOX_SYS_SHARED_ALLOC, (long)heap, (long)size);
}

int lbox_shared_free(void *block) {
  return block ? (int)call(LBOX_SYS_SHARED_FREE, (long)block, 0) : 0;
}

int lbox_shared_give(void *block, unsigned id) {
  return (int)call(LBOX_SYS_SHARED_GIVE, (long)block, id);
}

size_t lbox_shared_size(const void *pointer) {
  return __lbox_own_call(LBOX_SYS_SHARED_SIZE, (long)pointer, 0);
}

int lbox_isolate_thread(unsigned number) {
  return (int)call(LBOX_SYS_ISOLATE_THREAD, number, 0);
}

void *lbox_private_alloc(size_t size) {
  return allocate(LBOX_SYS_PRIVATE_ALLOC, (long)size, 0);
}

int lbox_private_free(void *memory) {
  return memory ? (int)call(LBOX_SYS_PRIVATE_FREE, (long)memory, 0) : 0;
}
