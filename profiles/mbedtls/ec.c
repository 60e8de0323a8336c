/* SPDX-License-Identifier: MIT */
/*
 * Elliptic-curve keys. The root notes a key's size when it is made, and sizes
 * every buffer by that, whatever the library says later.
 */
#include "glue.h"
#ifdef __LATTICE_BOX__

/* In the order of the library's own list. */
static const mbedtls_ecp_curve_info curves[] = {
#ifdef MBEDTLS_ECP_DP_SECP521R1_ENABLED
    {MBEDTLS_ECP_DP_SECP521R1, 25, 521, "secp521r1"},
#endif
#ifdef MBEDTLS_ECP_DP_BP512R1_ENABLED
    {MBEDTLS_ECP_DP_BP512R1, 28, 512, "brainpoolP512r1"},
#endif
#ifdef MBEDTLS_ECP_DP_SECP384R1_ENABLED
    {MBEDTLS_ECP_DP_SECP384R1, 24, 384, "secp384r1"},
#endif
#ifdef MBEDTLS_ECP_DP_BP384R1_ENABLED
    {MBEDTLS_ECP_DP_BP384R1, 27, 384, "brainpoolP384r1"},
#endif
#ifdef MBEDTLS_ECP_DP_SECP256R1_ENABLED
    {MBEDTLS_ECP_DP_SECP256R1, 23, 256, "secp256r1"},
#endif
#ifdef MBEDTLS_ECP_DP_SECP256K1_ENABLED
    {MBEDTLS_ECP_DP_SECP256K1, 22, 256, "secp256k1"},
#endif
#ifdef MBEDTLS_ECP_DP_BP256R1_ENABLED
    {MBEDTLS_ECP_DP_BP256R1, 26, 256, "brainpoolP256r1"},
#endif
#ifdef MBEDTLS_ECP_DP_SECP224R1_ENABLED
    {MBEDTLS_ECP_DP_SECP224R1, 21, 224, "secp224r1"},
#endif
#ifdef MBEDTLS_ECP_DP_SECP224K1_ENABLED
    {MBEDTLS_ECP_DP_SECP224K1, 20, 224, "secp224k1"},
#endif
#ifdef MBEDTLS_ECP_DP_SECP192R1_ENABLED
    {MBEDTLS_ECP_DP_SECP192R1, 19, 192, "secp192r1"},
#endif
#ifdef MBEDTLS_ECP_DP_SECP192K1_ENABLED
    {MBEDTLS_ECP_DP_SECP192K1, 18, 192, "secp192k1"},
#endif
#ifdef MBEDTLS_ECP_DP_CURVE25519_ENABLED
    {MBEDTLS_ECP_DP_CURVE25519, 29, 256, "x25519"},
#endif
#ifdef MBEDTLS_ECP_DP_CURVE448_ENABLED
    {MBEDTLS_ECP_DP_CURVE448, 30, 448, "x448"},
#endif
    {MBEDTLS_ECP_DP_NONE, 0, 0, NULL}};

const mbedtls_ecp_curve_info *mbedtls_ecp_curve_list(void) { return curves; }

#define FIND(condition)                                                        \
  for (const mbedtls_ecp_curve_info *curve = curves; curve->name; curve++)     \
    if (condition)                                                             \
      return curve;                                                            \
  return NULL

const mbedtls_ecp_curve_info *
mbedtls_ecp_curve_info_from_grp_id(mbedtls_ecp_group_id id) {
  FIND(curve->grp_id == id);
}

const mbedtls_ecp_curve_info *mbedtls_ecp_curve_info_from_tls_id(uint16_t id) {
  FIND(curve->tls_id == id);
}

const mbedtls_ecp_curve_info *
mbedtls_ecp_curve_info_from_name(const char *name) {
  FIND(name && !strcmp(curve->name, name));
}

/* 0 until the key has a curve. */
#define BITS(key) (key)->lbox_grp.lbox_pbits

size_t lbox_mbedtls_ec_bits(mbedtls_ecp_keypair *key, size_t limit) {
  size_t bits = BITS(key);
  if (bits)
    return bits;
  bits = lbox_mbedtls_key_size(NULL, key);
  return BITS(key) = MIN(bits, limit);
}

size_t lbox_mbedtls_ec_room(mbedtls_ecp_keypair *key) {
  if (!key)
    return REFUSED;
  size_t bits = lbox_mbedtls_ec_bits(key, MBEDTLS_ECP_MAX_BITS);
  return MBEDTLS_ECDSA_MAX_SIG_LEN(bits);
}

mbedtls_ecp_keypair *lbox_mbedtls_fit_ec(mbedtls_ecp_keypair *key,
                                         size_t size) {
  return lbox_mbedtls_ec_room(key) <= size ? key : NULL;
}

/* The application may give the key another curve through its parts. */
mbedtls_ecp_keypair *lbox_mbedtls_parts(mbedtls_ecp_keypair *key) {
  BITS(key) = 0;
  return lbox_mbedtls_locate(key);
}

static int settle_ec(long result, mbedtls_ecp_keypair *key,
                     mbedtls_ecp_group_id id) {
  const mbedtls_ecp_curve_info *curve = mbedtls_ecp_curve_info_from_grp_id(id);
  BITS(key) = 0;
  lbox_mbedtls_ec_bits(key, curve ? curve->bit_size : 0);
  return status(result);
}

void lbox_mbedtls_blank_ec(mbedtls_ecp_keypair *key) {
  memset(key, 0, sizeof *key);
  key->lbox_d = key->lbox_Q.X = key->lbox_Q.Y = key->lbox_Q.Z =
      lbox_mbedtls_trap;
}

void mbedtls_ecp_keypair_init(mbedtls_ecp_keypair *key) {
  lbox_mbedtls_blank_ec(key);
  lbox_mbedtls_start_key(NULL, key, 0, 0);
}

int mbedtls_ecp_gen_key(mbedtls_ecp_group_id id, mbedtls_ecp_keypair *key,
                        random_function *f_rng, void *p_rng) {
  return settle_ec(lbox_mbedtls_ecp_gen_key(0, id, key, RNG_ARG), key, id);
}

int mbedtls_ecp_read_key(mbedtls_ecp_group_id id, mbedtls_ecp_keypair *key,
                         const byte *data, size_t size) {
  return settle_ec(lbox_mbedtls_ecp_read_key(0, id, key, data, size), key, id);
}

void mbedtls_ecdsa_init(mbedtls_ecdsa_context *key) {
  mbedtls_ecp_keypair_init(key);
}

int mbedtls_ecdsa_genkey(mbedtls_ecdsa_context *key, mbedtls_ecp_group_id id,
                         random_function *f_rng, void *p_rng) {
  return mbedtls_ecp_gen_key(id, key, f_rng, p_rng);
}

int mbedtls_ecdsa_from_keypair(mbedtls_ecdsa_context *key,
                               const mbedtls_ecp_keypair *from) {
  BITS(key) = BITS(from);
  return status(lbox_mbedtls_ecdsa_from_keypair(0, key, from));
}

#endif
