/* SPDX-License-Identifier: MIT */
/* Public keys, as glue.h explains: name, size, parameters, arguments. */

/* For pk, a length of 0 stands for the hash's own. */
#define PK_HASH mbedtls_md_type_t md, IMPLIED, size_t length
#define PK_HASH_ARG                                                            \
  md, IMPLIED_ARG(length ? length : digest_size_of(md)), length
COUNTED(pk_sign, lbox_mbedtls_pk_room(ctx),
        (PK, PK_HASH, byte *signature RESULT, size_t *olen OUT(1), RNG),
        (PK_ARG, PK_HASH_ARG, signature, olen, RNG_ARG))
SIZED(pk_verify, 0, (PK, PK_HASH, BYTES(signature)),
      (PK_ARG, PK_HASH_ARG, PASS(signature)))
SIZED(pk_verify_ext,
      scheme == MBEDTLS_PK_RSASSA_PSS ? sizeof(mbedtls_pk_rsassa_pss_options)
                                      : 0,
      (mbedtls_pk_type_t scheme, const void *options IN(size), PK,
       mbedtls_md_type_t md, IMPLIED, size_t length, BYTES(signature)),
      (scheme, options, PK_ARG, md,
       IMPLIED_ARG(length && (!md || scheme != MBEDTLS_PK_RSASSA_PSS)
                       ? length
                       : digest_size_of(md)),
       length, PASS(signature)))
#define PK_CRYPT(name)                                                         \
  COUNTED(name, MIN(capacity, mbedtls_pk_get_len(ctx)),                        \
          (PK, BYTES(input), byte * output RESULT, size_t * olen OUT(1),       \
           size_t capacity, RNG),                                              \
          (PK_ARG, PASS(input), output, olen, capacity, RNG_ARG))
PK_CRYPT(pk_encrypt)
PK_CRYPT(pk_decrypt)

#define RSA mbedtls_rsa_context *ctx CTX
#define MPI(name) const mbedtls_mpi *name IN(1)
ENTRY(rsa_import, 0, (RSA, MPI(n), MPI(p), MPI(q), MPI(d), MPI(e)),
      (ctx, n, p, q, d, e))
ENTRY(rsa_import_raw, 0,
      (RSA, BYTES(n), BYTES(p), BYTES(q), BYTES(d), BYTES(e)),
      (ctx, PASS(n), PASS(p), PASS(q), PASS(d), PASS(e)))
ENTRY(rsa_complete, 0, (RSA), (ctx))
ENTRY(rsa_copy, 0, (RSA, const mbedtls_rsa_context *from CTX), (ctx, from))
ENTRY(rsa_gen_key, 0, (RSA, RNG, unsigned bits, int exponent),
      (ctx, RNG_ARG, bits, exponent))

#define MODULUS (ctx ? ctx->len : REFUSED)
SIZED(rsa_public, MODULUS,
      (RSA, const byte *input IN(size), byte *output RESULT),
      (ctx, input, output))
SIZED(rsa_private, MODULUS,
      (RSA, RNG, const byte *input IN(size), byte *output RESULT),
      (ctx, RNG_ARG, input, output))

#define RSA_ENCRYPT(name, label, label_arg)                                    \
  SIZED(name, MODULUS,                                                         \
        (RSA, RNG, int mode, LIST label size_t length,                         \
         const byte *input IN(length), byte *output RESULT),                   \
        (ctx, RNG_ARG, mode, LIST label_arg length, input, output))
RSA_ENCRYPT(rsa_pkcs1_encrypt, (), ())
RSA_ENCRYPT(rsa_rsaes_pkcs1_v15_encrypt, (), ())
RSA_ENCRYPT(rsa_rsaes_oaep_encrypt, (BYTES(label), ), (PASS(label), ))

#define RSA_DECRYPT(name, label, label_arg)                                    \
  COUNTED(name, ctx ? MIN(capacity, ctx->len) : REFUSED,                       \
          (RSA, RNG, int mode, LIST label size_t *olen OUT(1), IMPLIED,        \
           byte *output RESULT, size_t capacity),                              \
          (ctx, RNG_ARG, mode, LIST label_arg olen, IMPLIED_ARG(ctx->len),     \
           output, capacity))
RSA_DECRYPT(rsa_pkcs1_decrypt, (), ())
RSA_DECRYPT(rsa_rsaes_pkcs1_v15_decrypt, (), ())
RSA_DECRYPT(rsa_rsaes_oaep_decrypt, (BYTES(label), ), (PASS(label), ))

/* For RSA, the length counts only if there is no hash to go by. */
#define RSA_HASH mbedtls_md_type_t md, unsigned length, IMPLIED
#define RSA_HASH_ARG md, length, IMPLIED_ARG(md ? digest_size_of(md) : length)
#define RSA_SIGNATURE(name, ...)                                               \
  SIZED(name, MODULUS, (RSA, RNG, int mode, RSA_HASH, __VA_ARGS__),            \
        (ctx, RNG_ARG, mode, RSA_HASH_ARG, signature))
RSA_SIGNATURE(rsa_pkcs1_sign, byte *signature RESULT)
RSA_SIGNATURE(rsa_rsassa_pkcs1_v15_sign, byte *signature RESULT)
RSA_SIGNATURE(rsa_rsassa_pss_sign, byte *signature RESULT)
RSA_SIGNATURE(rsa_pkcs1_verify, const byte *signature IN(size))
RSA_SIGNATURE(rsa_rsassa_pkcs1_v15_verify, const byte *signature IN(size))
RSA_SIGNATURE(rsa_rsassa_pss_verify, const byte *signature IN(size))
SIZED(rsa_rsassa_pss_sign_ext, MODULUS,
      (RSA, RNG, RSA_HASH, int salt, byte *signature RESULT),
      (ctx, RNG_ARG, RSA_HASH_ARG, salt, signature))
SIZED(rsa_rsassa_pss_verify_ext, MODULUS,
      (RSA, RNG, int mode, RSA_HASH, mbedtls_md_type_t mask, int salt,
       const byte *signature IN(size)),
      (ctx, RNG_ARG, mode, RSA_HASH_ARG, mask, salt, signature))

#define EC mbedtls_ecp_keypair *ctx CTX
#define GROUP mbedtls_ecp_group *group CTX
ENTRY(ecp_gen_key, 0, (mbedtls_ecp_group_id curve, EC, RNG),
      (curve, ctx, RNG_ARG))
ENTRY(ecp_read_key, 0, (mbedtls_ecp_group_id curve, EC, BYTES(key)),
      (curve, ctx, PASS(key)))
ENTRY(ecdsa_from_keypair, 0, (EC, const mbedtls_ecp_keypair *from CTX),
      (ctx, from))
SIZED(ecp_write_key, length, (EC, byte *output RESULT, size_t length),
      (ctx, output, length))
SIZED(ecp_gen_keypair, 0,
      (GROUP, mbedtls_mpi *secret INOUT(1), mbedtls_ecp_point *point INOUT(1),
       RNG),
      (group, secret, point, RNG_ARG))
COUNTED(ecp_point_write_binary, capacity,
        (const GROUP, const mbedtls_ecp_point *point IN(1), int format,
         size_t *olen OUT(1), byte *output RESULT, size_t capacity),
        (group, point, format, olen, output, capacity))
COUNTED(ecdsa_write_signature, lbox_mbedtls_ec_room(ctx),
        (EC, mbedtls_md_type_t md, BYTES(hash), byte *signature RESULT,
         size_t *olen OUT(1), RNG),
        (ctx, md, PASS(hash), signature, olen, RNG_ARG))
#define ECDSA                                                                  \
  GROUP, mbedtls_mpi *r INOUT(1), mbedtls_mpi *s INOUT(1), MPI(secret),        \
      BYTES(hash)
SIZED(ecdsa_sign, 0, (ECDSA, RNG), (group, r, s, secret, PASS(hash), RNG_ARG))
#ifdef MBEDTLS_ECDSA_DETERMINISTIC
SIZED(ecdsa_sign_det_ext, 0, (ECDSA, mbedtls_md_type_t md, RNG),
      (group, r, s, secret, PASS(hash), md, RNG_ARG))
#endif

SIZED(mpi_write_binary, length, (MPI(x), byte *output RESULT, size_t length),
      (x, output, length))
SIZED(mpi_write_binary_le, length, (MPI(x), byte *output RESULT, size_t length),
      (x, output, length))
ENTRY(mpi_write_string, *olen,
      (MPI(x), int radix, char *output RESULT, size_t *olen OUT(1)),
      (x, radix, output, size, olen))
ENTRY(hmac_drbg_seed_buf, 0,
      (mbedtls_hmac_drbg_context * ctx CTX, MD, BYTES(seed)),
      (ctx, MD_ARG, PASS(seed)))
