/* SPDX-License-Identifier: MIT */
/*
 * Part of <lbox/mbedtls.h>. These functions take a buffer as large as the key,
 * and only the library knows the size of a key that it parsed. So where the
 * compiler sees the buffer, a key that is too large for it is refused.
 */
#ifndef LBOX_MBEDTLS_BOUNDS_H
#define LBOX_MBEDTLS_BOUNDS_H

/* The key, or null if its signatures may take more than `size` bytes. */
mbedtls_pk_context *lbox_mbedtls_fit_pk(mbedtls_pk_context *key, size_t size);
mbedtls_rsa_context *lbox_mbedtls_fit_rsa(mbedtls_rsa_context *key,
                                          size_t size);
mbedtls_ecp_keypair *lbox_mbedtls_fit_ec(mbedtls_ecp_keypair *key, size_t size);

#define LBOX_FIT_(kind, key, buffer)                                           \
  lbox_mbedtls_fit_##kind(key, __builtin_dynamic_object_size(buffer, 0))
#define LBOX_RSA_(name, key, buffer, ...)                                      \
  (mbedtls_rsa_##name)(LBOX_FIT_(rsa, key, buffer), __VA_ARGS__)

#define mbedtls_pk_sign(k, md, h, n, sig, ...)                                 \
  mbedtls_pk_sign(LBOX_FIT_(pk, k, sig), md, h, n, sig, __VA_ARGS__)
#define mbedtls_ecdsa_write_signature(k, md, h, n, sig, ...)                   \
  mbedtls_ecdsa_write_signature(LBOX_FIT_(ec, k, sig), md, h, n, sig,          \
                                __VA_ARGS__)
#define mbedtls_rsa_public(k, in, out)                                         \
  LBOX_RSA_(public, LBOX_FIT_(rsa, k, in), out, in, out)
#define mbedtls_rsa_private(k, f, p, in, out)                                  \
  LBOX_RSA_(private, LBOX_FIT_(rsa, k, in), out, f, p, in, out)
#define mbedtls_rsa_pkcs1_encrypt(k, f, p, m, n, in, out)                      \
  LBOX_RSA_(pkcs1_encrypt, k, out, f, p, m, n, in, out)
#define mbedtls_rsa_rsaes_pkcs1_v15_encrypt(k, f, p, m, n, in, out)            \
  LBOX_RSA_(rsaes_pkcs1_v15_encrypt, k, out, f, p, m, n, in, out)
#define mbedtls_rsa_rsaes_oaep_encrypt(k, f, p, m, l, ln, n, in, out)          \
  LBOX_RSA_(rsaes_oaep_encrypt, k, out, f, p, m, l, ln, n, in, out)
#define mbedtls_rsa_pkcs1_decrypt(k, f, p, m, n, in, out, max)                 \
  LBOX_RSA_(pkcs1_decrypt, k, in, f, p, m, n, in, out, max)
#define mbedtls_rsa_rsaes_pkcs1_v15_decrypt(k, f, p, m, n, in, out, max)       \
  LBOX_RSA_(rsaes_pkcs1_v15_decrypt, k, in, f, p, m, n, in, out, max)
#define mbedtls_rsa_rsaes_oaep_decrypt(k, f, p, m, l, ln, n, in, out, max)     \
  LBOX_RSA_(rsaes_oaep_decrypt, k, in, f, p, m, l, ln, n, in, out, max)
#define mbedtls_rsa_pkcs1_sign(k, f, p, m, md, n, h, sig)                      \
  LBOX_RSA_(pkcs1_sign, k, sig, f, p, m, md, n, h, sig)
#define mbedtls_rsa_rsassa_pkcs1_v15_sign(k, f, p, m, md, n, h, sig)           \
  LBOX_RSA_(rsassa_pkcs1_v15_sign, k, sig, f, p, m, md, n, h, sig)
#define mbedtls_rsa_rsassa_pss_sign(k, f, p, m, md, n, h, sig)                 \
  LBOX_RSA_(rsassa_pss_sign, k, sig, f, p, m, md, n, h, sig)
#define mbedtls_rsa_pkcs1_verify(k, f, p, m, md, n, h, sig)                    \
  LBOX_RSA_(pkcs1_verify, k, sig, f, p, m, md, n, h, sig)
#define mbedtls_rsa_rsassa_pkcs1_v15_verify(k, f, p, m, md, n, h, sig)         \
  LBOX_RSA_(rsassa_pkcs1_v15_verify, k, sig, f, p, m, md, n, h, sig)
#define mbedtls_rsa_rsassa_pss_verify(k, f, p, m, md, n, h, sig)               \
  LBOX_RSA_(rsassa_pss_verify, k, sig, f, p, m, md, n, h, sig)
#define mbedtls_rsa_rsassa_pss_sign_ext(k, f, p, md, n, h, salt, sig)          \
  LBOX_RSA_(rsassa_pss_sign_ext, k, sig, f, p, md, n, h, salt, sig)
#define mbedtls_rsa_rsassa_pss_verify_ext(k, f, p, m, md, n, h, mgf, salt,     \
                                          sig)                                 \
  LBOX_RSA_(rsassa_pss_verify_ext, k, sig, f, p, m, md, n, h, mgf, salt, sig)

#endif
