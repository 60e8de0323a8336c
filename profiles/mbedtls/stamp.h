/* SPDX-License-Identifier: MIT */
/*
 * Assigning a context does not assign what the compartment holds for it. So the
 * root's side of a keyed context has a stamp, and a witness outside it knows
 * the stamp's address and age. The address shows up a copy, and the age a copy
 * that was put back after the context had changed.
 */
#ifndef LBOX_MBEDTLS_STAMP_H
#define LBOX_MBEDTLS_STAMP_H

#include <stdatomic.h>

/* The contexts that begin with a stamp. A generic cipher has it further in. */
#define STAMPED_CONTEXTS(X)                                                    \
  X(aes)                                                                       \
  X(aes_xts)                                                                   \
  X(ccm) X(gcm) X(chacha20) X(poly1305) X(chachapoly) X(ctr_drbg) X(hmac_drbg)
#define CIPHER_STAMP(ctx) ((void *)(ctx)->lbox_unprocessed_data)

/* In place of a size: the call must fail. */
#define REFUSED SIZE_MAX

/* Never freed, since old copies point to it, and its age never goes back. */
struct witness {
  _Atomic uint64_t age;
  /* The stamp, or the next spare witness. */
  void *owner;
};

struct __attribute__((may_alias)) stamp {
  uint64_t magic;
  struct witness *witness;
  _Atomic uint64_t age;
};
#define STAMP 0x9e1b7c55d3a60f47

_Noreturn void lbox_mbedtls_was_copied(void);
bool lbox_mbedtls_stamp(struct stamp *stamp);
/* The stamp may be uninitialised memory. */
void lbox_mbedtls_retire(struct stamp *stamp);

/* Uninitialised memory may hold a part of an old stamp. */
static inline bool has_stamp(const struct stamp *stamp) {
  return stamp->magic == (STAMP ^ (uintptr_t)stamp->witness);
}

/* Threads may share a context, so it ages before its witness does. */
static inline bool is_current(struct stamp *stamp) {
  uint64_t least = stamp->witness->age;
  return stamp->witness->owner == stamp && stamp->age >= least;
}

/* These pass `size` on, so that each fits in a line of calls-*.h. */

static inline size_t keying(void *ctx, size_t size) {
  return lbox_mbedtls_stamp(ctx) ? size : REFUSED;
}

static inline size_t using(void *ctx, size_t size) {
  struct stamp *stamp = ctx;
  if (has_stamp(stamp) && !is_current(stamp))
    lbox_mbedtls_was_copied();
  return size;
}

static inline size_t changing(void *ctx, size_t size) {
  struct stamp *stamp = ctx;
  using(ctx, size);
  if (has_stamp(stamp)) {
    stamp->age++;
    stamp->witness->age++;
  }
  return size;
}

static inline size_t changing_cipher(mbedtls_cipher_context_t *ctx,
                                     size_t size) {
  return ctx ? changing(CIPHER_STAMP(ctx), size) : size;
}

#endif
