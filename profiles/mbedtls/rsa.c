/* SPDX-License-Identifier: MIT */
/*
 * RSA keys. The root notes a key's size when it is made, and sizes every buffer
 * by that, whatever the library says later.
 */
#include "glue.h"
#ifdef __LATTICE_BOX__

void lbox_mbedtls_blank_rsa(mbedtls_rsa_context *ctx) {
  memset(ctx, 0, sizeof *ctx);
  ctx->lbox_N = ctx->lbox_E = ctx->lbox_D = ctx->lbox_P = ctx->lbox_Q =
      lbox_mbedtls_trap;
  ctx->lbox_DP = ctx->lbox_DQ = ctx->lbox_QP = lbox_mbedtls_trap;
}

void mbedtls_rsa_init(mbedtls_rsa_context *ctx, int padding, int hash) {
  lbox_mbedtls_blank_rsa(ctx);
  lbox_mbedtls_start_key(ctx, NULL, padding, hash);
}

size_t mbedtls_rsa_get_len(const mbedtls_rsa_context *ctx) { return ctx->len; }

int lbox_mbedtls_settle_rsa(long result, mbedtls_rsa_context *ctx,
                            size_t limit) {
  ctx->len = lbox_mbedtls_key_size(ctx, NULL);
  if (ctx->len <= MIN(limit, MBEDTLS_MPI_MAX_SIZE))
    return status(result);
  mbedtls_rsa_free(ctx);
  ctx->len = 0;
  return MBEDTLS_ERR_RSA_BAD_INPUT_DATA;
}

int mbedtls_rsa_import(mbedtls_rsa_context *ctx, const mbedtls_mpi *n,
                       const mbedtls_mpi *p, const mbedtls_mpi *q,
                       const mbedtls_mpi *d, const mbedtls_mpi *e) {
  return lbox_mbedtls_settle_rsa(lbox_mbedtls_rsa_import(0, ctx, n, p, q, d, e),
                                 ctx, n ? SIZE_MAX : ctx->len);
}

int mbedtls_rsa_import_raw(mbedtls_rsa_context *ctx, const byte *n,
                           size_t n_size, const byte *p, size_t p_size,
                           const byte *q, size_t q_size, const byte *d,
                           size_t d_size, const byte *e, size_t e_size) {
  long result = lbox_mbedtls_rsa_import_raw(0, ctx, PASS(n), PASS(p), PASS(q),
                                            PASS(d), PASS(e));
  return lbox_mbedtls_settle_rsa(result, ctx, n ? n_size : ctx->len);
}

int mbedtls_rsa_complete(mbedtls_rsa_context *ctx) {
  return lbox_mbedtls_settle_rsa(lbox_mbedtls_rsa_complete(0, ctx), ctx,
                                 ctx->len ? ctx->len : SIZE_MAX);
}

int mbedtls_rsa_copy(mbedtls_rsa_context *ctx,
                     const mbedtls_rsa_context *from) {
  return lbox_mbedtls_settle_rsa(lbox_mbedtls_rsa_copy(0, ctx, from), ctx,
                                 from->len);
}

int mbedtls_rsa_gen_key(mbedtls_rsa_context *ctx, random_function *f_rng,
                        void *p_rng, unsigned bits, int exponent) {
  return lbox_mbedtls_settle_rsa(
      lbox_mbedtls_rsa_gen_key(0, ctx, RNG_ARG, bits, exponent), ctx,
      (bits + 7UL) / 8);
}

mbedtls_rsa_context *lbox_mbedtls_fit_rsa(mbedtls_rsa_context *key,
                                          size_t size) {
  return key && key->len <= size ? key : NULL;
}

#endif
