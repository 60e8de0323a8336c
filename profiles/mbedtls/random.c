/* SPDX-License-Identifier: MIT */
/*
 * Entropy and the DRBGs. The application's own sources stay in the root's side
 * of each context. The library can reach them only during a call that uses that
 * context.
 */
#include "glue.h"
#ifdef __LATTICE_BOX__

struct generator *lbox_mbedtls_reach(struct generator *source) {
  mbedtls_ctr_drbg_context *ctr = source->data;
  mbedtls_hmac_drbg_context *hmac = source->data;
  if (source->function == mbedtls_ctr_drbg_random)
    *source = (struct generator){ctr->lbox_f_entropy, ctr->lbox_p_entropy};
  else if (source->function == mbedtls_hmac_drbg_random)
    *source = (struct generator){hmac->lbox_f_entropy, hmac->lbox_p_entropy};
  else
    return source->function ? source : NULL;
  changing(ctr, 0);
  mbedtls_entropy_context *entropy = source->data;
  if (source->function == mbedtls_entropy_func && !entropy->lbox_source_count)
    return NULL;
  return source->function ? source : NULL;
}

int lbox_mbedtls_draw(struct generator *own, byte *output, size_t size) {
  if (!own || (size && !output))
    return MBEDTLS_ERR_ENTROPY_SOURCE_FAILED;
  return own->function(own->data, output, size);
}

int lbox_mbedtls_poll(struct generator *own, unsigned index, byte *output,
                      size_t size, size_t *filled) {
  if (!own || own->function != mbedtls_entropy_func || !output || !filled ||
      size != MBEDTLS_ENTROPY_MAX_GATHER)
    return MBEDTLS_ERR_ENTROPY_SOURCE_FAILED;
  mbedtls_entropy_context *entropy = own->data;
  if (index >= (unsigned)entropy->lbox_source_count)
    return MBEDTLS_ERR_ENTROPY_SOURCE_FAILED;
  mbedtls_entropy_source_state *source = &entropy->lbox_source[index];
  return source->f_source(source->p_source, output, size, filled);
}

void mbedtls_entropy_init(mbedtls_entropy_context *ctx) {
  memset(ctx, 0, sizeof *ctx);
  lbox_mbedtls_start_entropy(ctx);
}

int mbedtls_entropy_add_source(mbedtls_entropy_context *ctx,
                               mbedtls_entropy_f_source_ptr function,
                               void *data, size_t threshold, int strong) {
  int index = ctx->lbox_source_count;
  if (index == MBEDTLS_ENTROPY_MAX_SOURCES)
    return MBEDTLS_ERR_ENTROPY_MAX_SOURCES;
  int error = status(lbox_mbedtls_add_source(ctx, index, threshold, strong));
  if (error)
    return error;
  ctx->lbox_source[index].f_source = function;
  ctx->lbox_source[index].p_source = data;
  ctx->lbox_source_count++;
  return 0;
}

int mbedtls_entropy_func(void *ctx, byte *output, size_t size) {
  if (size > MBEDTLS_ENTROPY_BLOCK_SIZE)
    return MBEDTLS_ERR_ENTROPY_SOURCE_FAILED;
  struct generator own = {mbedtls_entropy_func, ctx};
  return status(lbox_mbedtls_get_entropy(size, ctx, &own, output));
}

int mbedtls_entropy_gather(mbedtls_entropy_context *ctx) {
  return mbedtls_entropy_func(ctx, NULL, 0);
}

static int seed(random_function *f_rng, void *p_rng, mbedtls_md_type_t md,
                struct generator source, const byte *custom, size_t size) {
  if (keying(p_rng, 0) == REFUSED)
    return MBEDTLS_ERR_MD_ALLOC_FAILED;
  void *entropy = source.function == mbedtls_entropy_func ? source.data : NULL;
  return status(lbox_mbedtls_seed(RNG_ARG, md, entropy, custom, size));
}

int mbedtls_ctr_drbg_seed(mbedtls_ctr_drbg_context *ctx,
                          random_function *source, void *data,
                          const byte *custom, size_t size) {
  ctx->lbox_f_entropy = source;
  ctx->lbox_p_entropy = data;
  return seed(mbedtls_ctr_drbg_random, ctx, MBEDTLS_MD_NONE,
              (struct generator){source, data}, custom, size);
}

int mbedtls_hmac_drbg_seed(mbedtls_hmac_drbg_context *ctx,
                           const mbedtls_md_info_t *md, random_function *source,
                           void *data, const byte *custom, size_t size) {
  ctx->lbox_f_entropy = source;
  ctx->lbox_p_entropy = data;
  return seed(mbedtls_hmac_drbg_random, ctx, MD_ARG,
              (struct generator){source, data}, custom, size);
}

int mbedtls_hmac_drbg_seed_buf(mbedtls_hmac_drbg_context *ctx,
                               const mbedtls_md_info_t *md, const byte *data,
                               size_t size) {
  ctx->lbox_f_entropy = NULL;
  if (keying(ctx, 0) == REFUSED)
    return MBEDTLS_ERR_MD_ALLOC_FAILED;
  return status(lbox_mbedtls_hmac_drbg_seed_buf(0, ctx, MD_ARG, data, size));
}

#define DRBG_FUNCTIONS(name, ctr, hmac)                                        \
  int mbedtls_##name##_reseed(mbedtls_##name##_context *ctx,                   \
                              const byte *extra, size_t extra_size) {          \
    struct generator own = {mbedtls_##name##_random, ctx};                     \
    return status(lbox_mbedtls_reseed(ctr, hmac, lbox_mbedtls_reach(&own),     \
                                      PASS(extra)));                           \
  }                                                                            \
  int mbedtls_##name##_random_with_add(void *ctx, byte *output, size_t size,   \
                                       const byte *extra, size_t extra_size) { \
    struct generator own = {mbedtls_##name##_random, ctx};                     \
    return status(lbox_mbedtls_generate(                                       \
        size, ctr, hmac, lbox_mbedtls_reach(&own), output, PASS(extra)));      \
  }                                                                            \
  int mbedtls_##name##_random(void *ctx, byte *output, size_t size) {          \
    return mbedtls_##name##_random_with_add(ctx, output, size, NULL, 0);       \
  }

DRBG_FUNCTIONS(ctr_drbg, ctx, NULL)
DRBG_FUNCTIONS(hmac_drbg, NULL, ctx)

#endif
