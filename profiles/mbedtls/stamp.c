/* SPDX-License-Identifier: MIT */
/* The beginning and end of a stamped context. See stamp.h. */
#include "glue.h"
#ifdef __LATTICE_BOX__
#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct witness *spares;

void lbox_mbedtls_was_copied(void) {
  fputs("lbox: an Mbed TLS context was copied or moved after its key was set\n",
        stderr);
  abort();
}

static bool is_own(struct stamp *stamp) {
  return has_stamp(stamp) && stamp->witness->owner == stamp;
}

bool lbox_mbedtls_stamp(struct stamp *stamp) {
  if (is_own(stamp)) {
    stamp->age = ++stamp->witness->age;
    return true;
  }
  pthread_mutex_lock(&lock);
  struct witness *witness = spares;
  if (witness)
    spares = witness->owner;
  pthread_mutex_unlock(&lock);
  if (!witness && !(witness = calloc(1, sizeof *witness)))
    return false;
  witness->owner = stamp;
  *stamp = (struct stamp){STAMP ^ (uintptr_t)witness, witness, witness->age};
  return true;
}

void lbox_mbedtls_retire(struct stamp *stamp) {
  if (!is_own(stamp))
    return;
  struct witness *witness = stamp->witness;
  witness->age++;
  pthread_mutex_lock(&lock);
  witness->owner = spares;
  spares = witness;
  pthread_mutex_unlock(&lock);
}

#define LIFE(name)                                                             \
  void mbedtls_##name##_init(mbedtls_##name##_context *ctx) {                  \
    lbox_mbedtls_retire((void *)ctx);                                          \
    memset(ctx, 0, sizeof *ctx);                                               \
    lbox_mbedtls_##name##_init(ctx);                                           \
  }                                                                            \
  void mbedtls_##name##_free(mbedtls_##name##_context *ctx) {                  \
    if (!ctx)                                                                  \
      return;                                                                  \
    lbox_mbedtls_retire((void *)ctx);                                          \
    memset(ctx, 0, sizeof *ctx);                                               \
    lbox_mbedtls_##name##_free(ctx);                                           \
  }
STAMPED_CONTEXTS(LIFE)

#endif
