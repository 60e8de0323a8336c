/* SPDX-License-Identifier: MIT */
/*
 * Part of <lbox/mbedtls.h>: the functions that need only contracts. The glue
 * defines the others.
 */
#ifndef LBOX_MBEDTLS_ENTRIES_H
#define LBOX_MBEDTLS_ENTRIES_H

#define LBOX_MBEDTLS(...) LBOX_PROFILE_ENTRY("mbedtls", __VA_ARGS__)
#define LBOX_MBEDTLS_FAULT MBEDTLS_ERR_ERROR_CORRUPTION_DETECTED

#define LBOX_INT_ LBOX_MBEDTLS(LBOX_MBEDTLS_FAULT) int
#define LBOX_VOID_ LBOX_MBEDTLS() void
#define LBOX_CTX_(type) mbedtls_##type *ctx LBOX_RESIDENT
#define LBOX_BYTES_(name)                                                      \
  const unsigned char *name LBOX_IN(name##_size), size_t name##_size
#define LBOX_FREE_(name, type)                                                 \
  LBOX_VOID_ mbedtls_##name##_free(LBOX_CTX_(type) LBOX_RELEASES)
#define LBOX_LIFE_(name, type)                                                 \
  LBOX_VOID_ mbedtls_##name##_init(LBOX_CTX_(type));                           \
  LBOX_FREE_(name, type)
#define LBOX_ARG_(type, name) mbedtls_##type *name LBOX_RESIDENT

/* A hash's context holds no key and no pointer, and programs assign it. */
#define LBOX_HASH_(name, size)                                                 \
  LBOX_INT_ mbedtls_##name##_starts_ret(                                       \
      mbedtls_##name##_context *ctx LBOX_OUT(1));                              \
  LBOX_INT_ mbedtls_##name##_update_ret(                                       \
      mbedtls_##name##_context *ctx LBOX_INOUT(1), LBOX_BYTES_(input));        \
  LBOX_INT_ mbedtls_##name##_finish_ret(                                       \
      mbedtls_##name##_context *ctx LBOX_INOUT(1),                             \
      unsigned char *output LBOX_OUT(size));                                   \
  LBOX_INT_ mbedtls_##name##_ret(LBOX_BYTES_(input),                           \
                                 unsigned char *output LBOX_OUT(size))

LBOX_HASH_(md5, 16);
LBOX_HASH_(ripemd160, 20);
LBOX_HASH_(sha1, 20);

LBOX_INT_ mbedtls_md_clone(LBOX_CTX_(md_context_t),
                           const LBOX_ARG_(md_context_t, from));
LBOX_INT_ mbedtls_md_starts(LBOX_CTX_(md_context_t));
LBOX_INT_ mbedtls_md_update(LBOX_CTX_(md_context_t), LBOX_BYTES_(input));
LBOX_INT_ mbedtls_md_hmac_starts(LBOX_CTX_(md_context_t), LBOX_BYTES_(key));
LBOX_INT_ mbedtls_md_hmac_update(LBOX_CTX_(md_context_t), LBOX_BYTES_(input));
LBOX_INT_ mbedtls_md_hmac_reset(LBOX_CTX_(md_context_t));

LBOX_INT_ mbedtls_poly1305_mac(const unsigned char *key LBOX_IN(32),
                               LBOX_BYTES_(input),
                               unsigned char *mac LBOX_OUT(16));

LBOX_FREE_(entropy, entropy_context);
LBOX_INT_ mbedtls_entropy_update_manual(LBOX_CTX_(entropy_context),
                                        LBOX_BYTES_(data));

#define LBOX_DRBG_(name)                                                       \
  LBOX_VOID_ mbedtls_##name##_set_prediction_resistance(                       \
      LBOX_CTX_(name##_context), int on);                                      \
  LBOX_VOID_ mbedtls_##name##_set_entropy_len(LBOX_CTX_(name##_context),       \
                                              size_t size);                    \
  LBOX_VOID_ mbedtls_##name##_set_reseed_interval(LBOX_CTX_(name##_context),   \
                                                  int interval)

LBOX_DRBG_(ctr_drbg);
LBOX_DRBG_(hmac_drbg);
LBOX_INT_ mbedtls_ctr_drbg_set_nonce_len(LBOX_CTX_(ctr_drbg_context),
                                         size_t size);

/* Numbers and points are values, whose limbs are in the compartment's heap. */
#define LBOX_GET_(type, name) const mbedtls_##type *name LBOX_IN(1)
#define LBOX_SET_(type, name) mbedtls_##type *name LBOX_INOUT(1)

LBOX_VOID_ mbedtls_mpi_init(mbedtls_mpi *x LBOX_OUT(1));
LBOX_VOID_ mbedtls_mpi_free(LBOX_SET_(mpi, x));
LBOX_INT_ mbedtls_mpi_copy(LBOX_SET_(mpi, x), LBOX_GET_(mpi, from));
LBOX_INT_ mbedtls_mpi_lset(LBOX_SET_(mpi, x), mbedtls_mpi_sint value);
LBOX_INT_ mbedtls_mpi_cmp_mpi(LBOX_GET_(mpi, x), LBOX_GET_(mpi, other));
LBOX_INT_ mbedtls_mpi_cmp_int(LBOX_GET_(mpi, x), mbedtls_mpi_sint value);
LBOX_MBEDTLS(0) size_t mbedtls_mpi_bitlen(LBOX_GET_(mpi, x));
LBOX_MBEDTLS(0) size_t mbedtls_mpi_size(LBOX_GET_(mpi, x));
LBOX_INT_ mbedtls_mpi_read_binary(LBOX_SET_(mpi, x), LBOX_BYTES_(data));
LBOX_INT_ mbedtls_mpi_read_binary_le(LBOX_SET_(mpi, x), LBOX_BYTES_(data));
LBOX_INT_ mbedtls_mpi_read_string(LBOX_SET_(mpi, x), int radix,
                                  const char *text LBOX_STRING);

LBOX_FREE_(rsa, rsa_context);
LBOX_VOID_ mbedtls_rsa_set_padding(LBOX_CTX_(rsa_context), int padding,
                                   int hash);
LBOX_INT_ mbedtls_rsa_check_pubkey(const LBOX_CTX_(rsa_context));
LBOX_INT_ mbedtls_rsa_check_privkey(const LBOX_CTX_(rsa_context));
LBOX_INT_ mbedtls_rsa_check_pub_priv(const LBOX_CTX_(rsa_context),
                                     const LBOX_ARG_(rsa_context, secret));
LBOX_INT_ mbedtls_rsa_export(const LBOX_CTX_(rsa_context), LBOX_SET_(mpi, n),
                             LBOX_SET_(mpi, p), LBOX_SET_(mpi, q),
                             LBOX_SET_(mpi, d), LBOX_SET_(mpi, e));
LBOX_INT_ mbedtls_rsa_export_crt(const LBOX_CTX_(rsa_context),
                                 LBOX_SET_(mpi, dp), LBOX_SET_(mpi, dq),
                                 LBOX_SET_(mpi, qp));
LBOX_INT_
mbedtls_rsa_export_raw(const LBOX_CTX_(rsa_context),
                       unsigned char *n LBOX_OUT(n_size), size_t n_size,
                       unsigned char *p LBOX_OUT(p_size), size_t p_size,
                       unsigned char *q LBOX_OUT(q_size), size_t q_size,
                       unsigned char *d LBOX_OUT(d_size), size_t d_size,
                       unsigned char *e LBOX_OUT(e_size), size_t e_size);

LBOX_LIFE_(ecp_group, ecp_group);
LBOX_INT_ mbedtls_ecp_group_load(LBOX_CTX_(ecp_group),
                                 mbedtls_ecp_group_id curve);
LBOX_INT_ mbedtls_ecp_group_copy(LBOX_CTX_(ecp_group),
                                 const LBOX_ARG_(ecp_group, from));
LBOX_VOID_ mbedtls_ecp_point_init(mbedtls_ecp_point *x LBOX_OUT(1));
LBOX_VOID_ mbedtls_ecp_point_free(LBOX_SET_(ecp_point, x));
LBOX_INT_ mbedtls_ecp_copy(LBOX_SET_(ecp_point, x), LBOX_GET_(ecp_point, from));
LBOX_INT_ mbedtls_ecp_point_cmp(LBOX_GET_(ecp_point, x),
                                LBOX_GET_(ecp_point, other));
LBOX_INT_ mbedtls_ecp_point_read_binary(const LBOX_CTX_(ecp_group),
                                        LBOX_SET_(ecp_point, point),
                                        LBOX_BYTES_(data));
LBOX_INT_ mbedtls_ecp_check_pubkey(const LBOX_CTX_(ecp_group),
                                   LBOX_GET_(ecp_point, point));
LBOX_INT_ mbedtls_ecp_check_privkey(const LBOX_CTX_(ecp_group),
                                    LBOX_GET_(mpi, secret));
LBOX_INT_ mbedtls_ecp_check_pub_priv(const LBOX_CTX_(ecp_keypair),
                                     const LBOX_ARG_(ecp_keypair, secret));
LBOX_FREE_(ecp_keypair, ecp_keypair);
mbedtls_ecp_keypair *lbox_mbedtls_parts(mbedtls_ecp_keypair *key);
LBOX_MBEDTLS(MBEDTLS_ECP_DP_NONE)
mbedtls_ecp_group_id lbox_mbedtls_curve(const LBOX_CTX_(ecp_keypair));

LBOX_FREE_(ecdsa, ecdsa_context);
LBOX_MBEDTLS(0) int mbedtls_ecdsa_can_do(mbedtls_ecp_group_id curve);
LBOX_INT_ mbedtls_ecdsa_read_signature(LBOX_CTX_(ecdsa_context),
                                       LBOX_BYTES_(hash),
                                       LBOX_BYTES_(signature));
LBOX_INT_ mbedtls_ecdsa_verify(LBOX_CTX_(ecp_group), LBOX_BYTES_(hash),
                               LBOX_GET_(ecp_point, key), LBOX_GET_(mpi, r),
                               LBOX_GET_(mpi, s));

LBOX_INT_ mbedtls_ct_memcmp(const void *a LBOX_IN(size),
                            const void *b LBOX_IN(size), size_t size);
LBOX_MBEDTLS(0)
LBOX_RETURNS_STRING const char *mbedtls_high_level_strerr(int code);
LBOX_MBEDTLS(0)
LBOX_RETURNS_STRING const char *mbedtls_low_level_strerr(int code);
LBOX_MBEDTLS(0) unsigned mbedtls_version_get_number(void);
LBOX_MBEDTLS(-1)
int mbedtls_version_check_feature(const char *name LBOX_STRING);

#endif
