/* SPDX-License-Identifier: MIT */
/*
 * A handle is a place in its compartment's own table and a serial number that
 * is not used again. Guessing one gains nothing, since the table holds only
 * what that compartment was given. It is no valid address, so following it
 * faults.
 */
#include "rt-lbox/root/handles.h"
#include "rt-lbox/root/lock.h"
#include "rt-lbox/root/memory.h"
#include <errno.h>

enum { INDEX_SHIFT = 4, INDEX_BITS = 20, MAX_HANDLES = 1 << INDEX_BITS };
#define TAG (1UL << 62)

struct handle {
  /* 0 if this is free. */
  uintptr_t handle;
  /* If it is free, the place of the next that is, plus 1. */
  uintptr_t pointer;
  uint64_t type;
  const struct thread *only_on;
};

static uint64_t serial;

uintptr_t __lbox_seal(struct lbox_compartment *c, uintptr_t pointer,
                      uint64_t type, const struct thread *only_on) {
  uintptr_t handle = 0;
  __lbox_lock();
  if (!c->handles)
    c->handles = __lbox_map_records(MAX_HANDLES * sizeof *c->handles);
  uint32_t index = c->free_handle ? c->free_handle - 1 : c->handle_count;
  if (index != MAX_HANDLES) {
    if (c->free_handle)
      c->free_handle = c->handles[index].pointer;
    else
      c->handle_count++;
    handle =
        TAG | (((++serial << INDEX_BITS | index) << INDEX_SHIFT) & (TAG - 1));
    c->handles[index] = (struct handle){handle, pointer, type, only_on};
  }
  __lbox_unlock();
  return handle;
}

static struct handle *find(struct lbox_compartment *c, uintptr_t handle) {
  uint32_t index = handle >> INDEX_SHIFT & (MAX_HANDLES - 1);
  return index < c->handle_count && c->handles[index].handle == handle
             ? &c->handles[index]
             : NULL;
}

uintptr_t __lbox_unseal(struct lbox_compartment *c, uintptr_t handle,
                        uint64_t type) {
  if (!(handle & TAG))
    return 0;
  __lbox_lock();
  const struct handle *h = find(c, handle);
  bool fits = h && (!type || !h->type || type == h->type) &&
              (!h->only_on || h->only_on == __lbox_self);
  uintptr_t pointer = fits ? h->pointer : 0;
  __lbox_unlock();
  return pointer;
}

void __lbox_drop_all_handles(struct lbox_compartment *c) {
  c->handle_count = c->free_handle = 0;
}

void *lbox_make_handle(lbox_t c, void *pointer) {
  if (!c || !pointer || is_root(c))
    return c ? pointer : NULL;
  uintptr_t handle = __lbox_seal(c, (uintptr_t)pointer, 0, NULL);
  if (!handle)
    errno = ENOMEM;
  return (void *)handle;
}

void *lbox_open_handle(lbox_t c, void *handle) {
  if (!c || is_root(c))
    return c ? handle : NULL;
  return (void *)__lbox_unseal(c, (uintptr_t)handle, 0);
}

void lbox_drop_handle(lbox_t c, void *handle) {
  if (!c || !handle || is_root(c))
    return;
  __lbox_lock();
  struct handle *h = find(c, (uintptr_t)handle);
  if (h) {
    *h = (struct handle){.pointer = c->free_handle};
    c->free_handle = h - c->handles + 1;
  }
  __lbox_unlock();
}
