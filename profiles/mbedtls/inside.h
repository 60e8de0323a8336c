/* SPDX-License-Identifier: MIT */
/* What the glue in the compartment shares. */
#ifndef LBOX_MBEDTLS_INSIDE_H
#define LBOX_MBEDTLS_INSIDE_H

#include "glue.h"
#ifdef __LATTICE_BOX__
#include <limits.h>

/* An application's own f_rng may fail with a positive number. */
static inline long outcome(int error, size_t written) {
  return error ? LONG_MIN | (unsigned)error : (long)written;
}

/* The f_rng for these, and the generator that it may reach from now on. */
LBOX_COMPARTMENT("mbedtls")
random_function *lbox_mbedtls_choose(mbedtls_ctr_drbg_context *ctr,
                                     mbedtls_hmac_drbg_context *hmac,
                                     struct generator *own);

#undef MD_ARG
#undef PK_ARG
#undef RNG_ARG
#define MD_ARG mbedtls_md_info_from_type(md)
#define IMPLIED_ARG(size) implied
#define PK_OF(type, rsa, ec)                                                   \
  (&(mbedtls_pk_context){mbedtls_pk_info_from_type(type),                      \
                         (rsa) ? (void *)(rsa) : (void *)(ec)})
#define PK_ARG PK_OF(type, rsa, ec)
#define RNG_ARG                                                                \
  lbox_mbedtls_choose(ctr, hmac, own), ctr ? (void *)ctr : (void *)hmac

#endif
#endif
