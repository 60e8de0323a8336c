/* SPDX-License-Identifier: MIT */
/* The root's function for each line of calls-*.h. */
#include "glue.h"
#ifdef __LATTICE_BOX__

/* The library refuses any other number of bits before it reads the key. */
static size_t key_size(unsigned bits, unsigned most) {
  bool valid = bits == most || bits == most / 2 || (most == 256 && bits == 192);
  return valid ? bits / 8 : 0;
}

static bool has_tag(const mbedtls_cipher_context_t *ctx) {
  mbedtls_cipher_mode_t mode = mbedtls_cipher_get_cipher_mode(ctx);
  return mode == MBEDTLS_MODE_GCM || mode == MBEDTLS_MODE_CHACHAPOLY;
}

static size_t digest_size_of(mbedtls_md_type_t md) {
  return mbedtls_md_get_size(mbedtls_md_info_from_type(md));
}

#undef CTX
#undef IN
#undef OUT
#undef INOUT
#undef RESULT
#undef MD
#undef IMPLIED
#undef PK
#undef RNG
#undef ENTRY
#undef WRAPPER

#define CTX
#define IN(count)
#define OUT(count)
#define INOUT(count)
#define RESULT
#define MD const mbedtls_md_info_t *md
#define IMPLIED const byte *implied
#define IMPLIED_ARG(size) size, implied
#define PK mbedtls_pk_context *ctx
#define RNG random_function *f_rng, void *p_rng
#define ENTRY(name, written, parameters, arguments)
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define WRAPPER(name, amount, outcome, parameters, arguments)                  \
  int(mbedtls_##name) parameters {                                             \
    size_t size = amount;                                                      \
    long result = size == REFUSED ? MBEDTLS_ERR_PK_BAD_INPUT_DATA              \
                                  : lbox_mbedtls_##name(size, LIST arguments); \
    return outcome;                                                            \
  }
/* NOLINTEND(bugprone-macro-parentheses) */

#include "calls-keys.h"
#include "calls-symmetric.h"

#endif
