/* SPDX-License-Identifier: MIT */
/*
 * What the glue's files share. Most functions need more than a contract for one
 * of two reasons: the API only implies a buffer's size, or a failure must leave
 * the output, which may be the input, as it was. calls-*.h describe each of
 * them once, and are read three times:
 *
 *   here         as entries, lbox_mbedtls_NAME, that take the size first
 *   inside.c     as those entries' bodies, which call the library
 *   wrappers.c   as the root's mbedtls_NAME, which work out the size
 *
 * An entry returns how much it wrote, or a negative number whose low half is
 * the library's error.
 */
#ifndef LBOX_MBEDTLS_GLUE_H
#define LBOX_MBEDTLS_GLUE_H

#include <lbox/glue.h>

#include <lbox/mbedtls.h>

#ifdef __LATTICE_BOX__
#include "stamp.h"
#include <string.h>

#define LIST(...) __VA_ARGS__

typedef unsigned char byte;
typedef int random_function(void *, byte *, size_t);

/* No negative result may pass for success, or for a length. */
static inline int status(long result) {
  return result >= 0 ? 0 : (int)result ? (int)result : LBOX_MBEDTLS_FAULT;
}

static inline int counted(long result, size_t *olen) {
  *olen = result < 0 ? 0 : result;
  return status(result);
}

/* The root's own descriptions, since the application sizes buffers by them. */
struct mbedtls_md_info_t {
  mbedtls_md_type_t type;
  byte size;
  const char *name;
};

/* The application's function that the library may reach during one call. */
struct generator {
  random_function *function;
  void *data;
};

/* The one behind `source`, which may be a DRBG, or null if there is none. */
struct generator *lbox_mbedtls_reach(struct generator *source);
LBOX_CALLBACK("mbedtls")
int lbox_mbedtls_draw(struct generator *own LBOX_HANDLE,
                      byte *output LBOX_OUT(size), size_t size);
LBOX_CALLBACK("mbedtls")
int lbox_mbedtls_poll(struct generator *own LBOX_HANDLE, unsigned index,
                      byte *output LBOX_OUT(size), size_t size,
                      size_t *filled LBOX_OUT(1));

/* The most that a signature by this key can take, or REFUSED for no key. */
size_t lbox_mbedtls_pk_room(const mbedtls_pk_context *key);
size_t lbox_mbedtls_ec_room(mbedtls_ecp_keypair *key);
/* The root's side of a new key, and of each of its numbers. */
extern const mbedtls_mpi lbox_mbedtls_trap;
void lbox_mbedtls_blank_rsa(mbedtls_rsa_context *ctx);
void lbox_mbedtls_blank_ec(mbedtls_ecp_keypair *key);
/* These note the size of a new key, which may be at most `limit`. */
int lbox_mbedtls_settle_rsa(long result, mbedtls_rsa_context *ctx,
                            size_t limit);
size_t lbox_mbedtls_ec_bits(mbedtls_ecp_keypair *key, size_t limit);

/* A pk context points to the name of an RSA or an elliptic-curve key. */
static inline mbedtls_rsa_context *rsa_of(const mbedtls_pk_context *key) {
  return mbedtls_pk_rsa(*key);
}

static inline mbedtls_ecp_keypair *ec_of(const mbedtls_pk_context *key) {
  return mbedtls_pk_ec(*key);
}

/* The marks and parameters of calls-*.h, as an entry has them. */
#define CTX LBOX_RESIDENT
#define IN(count) LBOX_IN(count)
#define OUT(count) LBOX_OUT(count)
#define INOUT(count) LBOX_INOUT(count)
#define RESULT LBOX_OUT(size) LBOX_FILLED(return)
#define BYTES(name) const byte *name IN(name##_size), size_t name##_size
#define PASS(name) name, name##_size
#define MD mbedtls_md_type_t md
/* An input whose size is not the one that comes first. */
#define IMPLIED size_t implied_size, const byte *implied IN(implied_size)
#define PK                                                                     \
  mbedtls_pk_type_t type, mbedtls_rsa_context *rsa CTX,                        \
      mbedtls_ecp_keypair *ec CTX
#define RNG                                                                    \
  mbedtls_ctr_drbg_context *ctr CTX, mbedtls_hmac_drbg_context *hmac CTX,      \
      struct generator *own LBOX_HANDLE

/* The root's arguments for those. */
#define MD_ARG mbedtls_md_get_type(md)
#define PK_ARG mbedtls_pk_get_type(ctx), rsa_of(ctx), ec_of(ctx)
#define RNG_ARG                                                                \
  f_rng == mbedtls_ctr_drbg_random ? p_rng : NULL,                             \
      f_rng == mbedtls_hmac_drbg_random ? p_rng : NULL,                        \
      lbox_mbedtls_reach(&(struct generator){f_rng, p_rng})

#define LONG_ENTRY LBOX_MBEDTLS(LBOX_MBEDTLS_FAULT) long
#define VOID_ENTRY LBOX_MBEDTLS() void

#define ENTRY(name, written, parameters, arguments)                            \
  LONG_ENTRY lbox_mbedtls_##name(size_t size, LIST parameters);
#define WRAPPER(name, size, result, parameters, arguments)
/* Writes `size` bytes, or *olen of them. ENTRY alone has a wrapper by hand. */
#define SIZED(name, amount, ...)                                               \
  ENTRY(name, size, __VA_ARGS__)                                               \
  WRAPPER(name, amount, status(result), __VA_ARGS__)
#define COUNTED(name, amount, ...)                                             \
  ENTRY(name, *olen, __VA_ARGS__)                                              \
  WRAPPER(name, amount, counted(result, olen), __VA_ARGS__)

#include "calls-keys.h"
#include "calls-symmetric.h"

/* Entries whose bodies are written out, in inside-*.c. */

VOID_ENTRY lbox_mbedtls_md_end(mbedtls_md_context_t *ctx CTX LBOX_RELEASES,
                               bool free);
VOID_ENTRY
lbox_mbedtls_cipher_end(mbedtls_cipher_context_t *ctx CTX LBOX_RELEASES,
                        bool free);
#define LIFE_ENTRIES(name)                                                     \
  VOID_ENTRY lbox_mbedtls_##name##_init(mbedtls_##name##_context *ctx CTX);    \
  VOID_ENTRY lbox_mbedtls_##name##_free(                                       \
      mbedtls_##name##_context *ctx CTX LBOX_RELEASES);
STAMPED_CONTEXTS(LIFE_ENTRIES)
LBOX_MBEDTLS(false) bool lbox_mbedtls_has_cipher(mbedtls_cipher_type_t type);
LONG_ENTRY lbox_mbedtls_list_ciphers(size_t size, int *types RESULT);
LONG_ENTRY lbox_mbedtls_describe(size_t size, char *text RESULT, int error);
LONG_ENTRY lbox_mbedtls_version(size_t size, char *text RESULT, bool full);

VOID_ENTRY lbox_mbedtls_start_entropy(mbedtls_entropy_context *entropy CTX);
LONG_ENTRY lbox_mbedtls_add_source(mbedtls_entropy_context *ctx CTX,
                                   unsigned index, size_t threshold,
                                   int strong);
/* With no output, this only gathers. */
LONG_ENTRY lbox_mbedtls_get_entropy(size_t size,
                                    mbedtls_entropy_context *ctx CTX,
                                    struct generator *own LBOX_HANDLE,
                                    byte *output RESULT);
LONG_ENTRY lbox_mbedtls_seed(RNG, MD, mbedtls_entropy_context *entropy CTX,
                             BYTES(custom));
LONG_ENTRY lbox_mbedtls_reseed(RNG, BYTES(extra));
LONG_ENTRY lbox_mbedtls_generate(size_t size, RNG, byte *output RESULT,
                                 BYTES(extra));

VOID_ENTRY lbox_mbedtls_start_key(mbedtls_rsa_context *rsa CTX,
                                  mbedtls_ecp_keypair *ec CTX, int padding,
                                  int hash);
LBOX_MBEDTLS(0)
size_t lbox_mbedtls_key_size(const mbedtls_rsa_context *rsa CTX,
                             const mbedtls_ecp_keypair *ec CTX);
LBOX_MBEDTLS(0)
mbedtls_ecp_keypair *lbox_mbedtls_locate(mbedtls_ecp_keypair *ec CTX);
/* These two return the key's type, and the length of what they wrote. */
LONG_ENTRY lbox_mbedtls_parse(mbedtls_rsa_context *rsa CTX,
                              mbedtls_ecp_keypair *ec CTX, bool secret,
                              BYTES(key), BYTES(password));
LONG_ENTRY lbox_mbedtls_write(size_t size, PK, bool secret, bool pem,
                              byte *output RESULT);
LONG_ENTRY lbox_mbedtls_check_pair(PK, mbedtls_pk_type_t secret_type,
                                   mbedtls_rsa_context *secret_rsa CTX,
                                   mbedtls_ecp_keypair *secret_ec CTX);

#endif
#endif
