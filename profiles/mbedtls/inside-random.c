/* SPDX-License-Identifier: MIT */
/*
 * In the compartment: entropy and the DRBGs. They feed each other, and whatever
 * takes an f_rng, without leaving it.
 */
#include "inside.h"
#ifdef __LATTICE_BOX__
#include <mbedtls/entropy_poll.h>
#include <sys/random.h>

/* A context outlives the handle, so each call brings a new one. */
LBOX_COMPARTMENT("mbedtls") static _Thread_local struct generator *current;

/* The application's function may itself call the library. */
static int draw(void *unused, byte *output, size_t size) {
  (void)unused;
  struct generator *own = current;
  int result = lbox_mbedtls_draw(own, output, size);
  current = own;
  return result;
}

static int poll_root(void *index, byte *output, size_t size, size_t *filled) {
  struct generator *own = current;
  int result = lbox_mbedtls_poll(own, (uintptr_t)index, output, size, filled);
  current = own;
  return result;
}

static int poll_kernel(void *unused, byte *output, size_t size,
                       size_t *filled) {
  (void)unused;
  ssize_t got = getrandom(output, size, 0);
  *filled = got < 0 ? 0 : got;
  return got < 0 ? MBEDTLS_ERR_ENTROPY_SOURCE_FAILED : 0;
}

random_function *lbox_mbedtls_choose(mbedtls_ctr_drbg_context *ctr,
                                     mbedtls_hmac_drbg_context *hmac,
                                     struct generator *own) {
  current = own;
  return ctr    ? mbedtls_ctr_drbg_random
         : hmac ? mbedtls_hmac_drbg_random
         : own  ? draw
                : NULL;
}

void lbox_mbedtls_start_entropy(mbedtls_entropy_context *entropy) {
  mbedtls_entropy_init(entropy);
  /* With musl, the library's own source would need to open /dev/urandom. */
  for (int i = 0; i < entropy->lbox_source_count; i++)
    if (entropy->lbox_source[i].f_source == mbedtls_platform_entropy_poll)
      entropy->lbox_source[i].f_source = poll_kernel;
}

long lbox_mbedtls_add_source(mbedtls_entropy_context *ctx, unsigned index,
                             size_t threshold, int strong) {
  return mbedtls_entropy_add_source(ctx, poll_root, (void *)(uintptr_t)index,
                                    threshold, strong);
}

long lbox_mbedtls_get_entropy(size_t size, mbedtls_entropy_context *ctx,
                              struct generator *own, byte *output) {
  current = own;
  return outcome(output ? mbedtls_entropy_func(ctx, output, size)
                        : mbedtls_entropy_gather(ctx),
                 size);
}

long lbox_mbedtls_seed(RNG, MD, mbedtls_entropy_context *entropy,
                       BYTES(custom)) {
  current = own;
  random_function *source = entropy ? mbedtls_entropy_func : draw;
  /* A DRBG may be seeded again once it is freed, which has left it all zero. */
  if (hmac && !hmac->lbox_reseed_interval)
    hmac->lbox_reseed_interval = MBEDTLS_HMAC_DRBG_RESEED_INTERVAL;
  if (ctr && !ctr->lbox_reseed_interval && !ctr->lbox_reseed_counter) {
    ctr->lbox_reseed_interval = MBEDTLS_CTR_DRBG_RESEED_INTERVAL;
    ctr->lbox_reseed_counter = -1;
  }
  return outcome(
      ctr ? mbedtls_ctr_drbg_seed(ctr, source, entropy, PASS(custom))
          : mbedtls_hmac_drbg_seed(hmac, MD_ARG, source, entropy, PASS(custom)),
      0);
}

long lbox_mbedtls_reseed(RNG, BYTES(extra)) {
  current = own;
  return outcome(ctr ? mbedtls_ctr_drbg_reseed(ctr, PASS(extra))
                     : mbedtls_hmac_drbg_reseed(hmac, PASS(extra)),
                 0);
}

long lbox_mbedtls_generate(size_t size, RNG, byte *output, BYTES(extra)) {
  current = own;
  return outcome(
      ctr ? mbedtls_ctr_drbg_random_with_add(ctr, output, size, PASS(extra))
          : mbedtls_hmac_drbg_random_with_add(hmac, output, size, PASS(extra)),
      size);
}

#endif
