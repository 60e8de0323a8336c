/* SPDX-License-Identifier: MIT */
/* Hashes, ciphers and base64, as glue.h explains: name, size, parameters,
 * arguments. */

#define SHA2_CALLS(name)                                                       \
  ENTRY(name##_starts_ret, 0,                                                  \
        (mbedtls_##name##_context * ctx OUT(1), int brief), (ctx, brief))      \
  ENTRY(name##_update_ret, 0,                                                  \
        (mbedtls_##name##_context * ctx INOUT(1), BYTES(input)),               \
        (ctx, PASS(input)))                                                    \
  ENTRY(name##_finish_ret, size,                                               \
        (mbedtls_##name##_context * ctx INOUT(1), byte * output RESULT),       \
        (ctx, output))
SHA2_CALLS(sha256)
SHA2_CALLS(sha512)
SIZED(sha256_ret, brief ? 28 : 32,
      (BYTES(input), byte *output RESULT, int brief),
      (PASS(input), output, brief))
SIZED(sha512_ret, brief ? 48 : 64,
      (BYTES(input), byte *output RESULT, int brief),
      (PASS(input), output, brief))

ENTRY(md_setup, 0, (mbedtls_md_context_t * ctx CTX, MD, int hmac),
      (ctx, MD_ARG, hmac))
SIZED(md_finish, mbedtls_md_get_size(ctx ? ctx->md_info : NULL),
      (mbedtls_md_context_t * ctx CTX, byte *output RESULT), (ctx, output))
SIZED(md_hmac_finish, mbedtls_md_get_size(ctx ? ctx->md_info : NULL),
      (mbedtls_md_context_t * ctx CTX, byte *output RESULT), (ctx, output))
SIZED(md, mbedtls_md_get_size(md), (MD, BYTES(input), byte *output RESULT),
      (MD_ARG, PASS(input), output))
SIZED(md_hmac, mbedtls_md_get_size(md),
      (MD, BYTES(key), BYTES(input), byte *output RESULT),
      (MD_ARG, PASS(key), PASS(input), output))
SIZED(hkdf, length,
      (MD, BYTES(salt), BYTES(key), BYTES(info), byte *output RESULT,
       size_t length),
      (MD_ARG, PASS(salt), PASS(key), PASS(info), output, length))
SIZED(hkdf_extract, mbedtls_md_get_size(md),
      (MD, BYTES(salt), BYTES(key), byte *output RESULT),
      (MD_ARG, PASS(salt), PASS(key), output))
SIZED(hkdf_expand, length,
      (MD, BYTES(key), BYTES(info), byte *output RESULT, size_t length),
      (MD_ARG, PASS(key), PASS(info), output, length))
SIZED(pkcs5_pbkdf2_hmac, length,
      (mbedtls_md_context_t * ctx CTX, BYTES(password), BYTES(salt),
       unsigned rounds, uint32_t length, byte *output RESULT),
      (ctx, PASS(password), PASS(salt), rounds, length, output))

/* Input and output of one length. */
#define THROUGH const byte *input IN(size), byte *output RESULT

#define SETKEY(name, type, most)                                               \
  SIZED(name, keying(ctx, key_size(bits, most)),                               \
        (mbedtls_##type * ctx CTX, const byte *key IN(size), unsigned bits),   \
        (ctx, key, bits))
SETKEY(aes_setkey_enc, aes_context, 256)
SETKEY(aes_setkey_dec, aes_context, 256)
SETKEY(aes_xts_setkey_enc, aes_xts_context, 512)
SETKEY(aes_xts_setkey_dec, aes_xts_context, 512)

#define AES_CTX mbedtls_aes_context *ctx CTX
SIZED(aes_crypt_ecb, using(ctx, 16), (AES_CTX, int mode, THROUGH),
      (ctx, mode, input, output))
SIZED(aes_crypt_cbc, using(ctx, length),
      (AES_CTX, int mode, size_t length, byte *iv INOUT(16), THROUGH),
      (ctx, mode, length, iv, input, output))
SIZED(aes_crypt_cfb8, using(ctx, length),
      (AES_CTX, int mode, size_t length, byte *iv INOUT(16), THROUGH),
      (ctx, mode, length, iv, input, output))
SIZED(aes_crypt_cfb128, using(ctx, length),
      (AES_CTX, int mode, size_t length, size_t *offset INOUT(1),
       byte *iv INOUT(16), THROUGH),
      (ctx, mode, length, offset, iv, input, output))
SIZED(aes_crypt_ofb, using(ctx, length),
      (AES_CTX, size_t length, size_t *offset INOUT(1), byte *iv INOUT(16),
       THROUGH),
      (ctx, length, offset, iv, input, output))
ENTRY(aes_crypt_ctr, size,
      (AES_CTX, size_t *offset INOUT(1), byte *counter INOUT(16),
       byte *block INOUT(16), THROUGH),
      (ctx, size, offset, counter, block, input, output))
SIZED(aes_crypt_xts, using(ctx, length),
      (mbedtls_aes_xts_context * ctx CTX, int mode, size_t length,
       const byte *unit IN(16), THROUGH),
      (ctx, mode, length, unit, input, output))

#define SETKEY_OF(name)                                                        \
  SIZED(name##_setkey, keying(ctx, key_size(bits, 256)),                       \
        (mbedtls_##name##_context * ctx CTX, mbedtls_cipher_id_t cipher,       \
         const byte *key IN(size), unsigned bits),                             \
        (ctx, cipher, key, bits))
SETKEY_OF(gcm)
SETKEY_OF(ccm)

#define GCM_CTX mbedtls_gcm_context *ctx CTX
SIZED(gcm_crypt_and_tag, changing(ctx, length),
      (GCM_CTX, int mode, size_t length, BYTES(iv), BYTES(data), THROUGH,
       size_t tag_size, byte *tag OUT(tag_size)),
      (ctx, mode, length, PASS(iv), PASS(data), input, output, tag_size, tag))
SIZED(gcm_auth_decrypt, changing(ctx, length),
      (GCM_CTX, size_t length, BYTES(iv), BYTES(data), BYTES(tag), THROUGH),
      (ctx, length, PASS(iv), PASS(data), PASS(tag), input, output))
SIZED(gcm_starts, changing(ctx, 0), (GCM_CTX, int mode, BYTES(iv), BYTES(data)),
      (ctx, mode, PASS(iv), PASS(data)))
SIZED(gcm_update, changing(ctx, length), (GCM_CTX, size_t length, THROUGH),
      (ctx, length, input, output))
SIZED(gcm_finish, changing(ctx, length),
      (GCM_CTX, byte *tag RESULT, size_t length), (ctx, tag, length))

#define CCM_CALL(name, ...)                                                    \
  SIZED(name, using(ctx, length),                                              \
        (mbedtls_ccm_context * ctx CTX, size_t length, BYTES(iv), BYTES(data), \
         THROUGH, __VA_ARGS__),                                                \
        (ctx, length, PASS(iv), PASS(data), input, output, PASS(tag)))
CCM_CALL(ccm_encrypt_and_tag, byte *tag OUT(tag_size), size_t tag_size)
CCM_CALL(ccm_star_encrypt_and_tag, byte *tag OUT(tag_size), size_t tag_size)
CCM_CALL(ccm_auth_decrypt, BYTES(tag))
CCM_CALL(ccm_star_auth_decrypt, BYTES(tag))

#define SETKEY_32(name, type)                                                  \
  SIZED(name, keying(ctx, 32),                                                 \
        (mbedtls_##type * ctx CTX, const byte *key IN(size)), (ctx, key))
#define FINISH_16(name)                                                        \
  SIZED(name##_finish, changing(ctx, 16),                                      \
        (mbedtls_##name##_context * ctx CTX, byte * tag RESULT), (ctx, tag))
#define ABSORB(name, type)                                                     \
  SIZED(name, changing(ctx, 0), (mbedtls_##type * ctx CTX, BYTES(data)),       \
        (ctx, PASS(data)))
#define UPDATE(name)                                                           \
  SIZED(name##_update, changing(ctx, length),                                  \
        (mbedtls_##name##_context * ctx CTX, size_t length, THROUGH),          \
        (ctx, length, input, output))
SETKEY_32(chacha20_setkey, chacha20_context)
SIZED(chacha20_starts, changing(ctx, 0),
      (mbedtls_chacha20_context * ctx CTX, const byte *nonce IN(12),
       uint32_t counter),
      (ctx, nonce, counter))
UPDATE(chacha20)
SIZED(chacha20_crypt, length,
      (const byte *key IN(32), const byte *nonce IN(12), uint32_t counter,
       size_t length, THROUGH),
      (key, nonce, counter, length, input, output))
SETKEY_32(poly1305_starts, poly1305_context)
ABSORB(poly1305_update, poly1305_context)
FINISH_16(poly1305)
SETKEY_32(chachapoly_setkey, chachapoly_context)
SIZED(chachapoly_starts, changing(ctx, 0),
      (mbedtls_chachapoly_context * ctx CTX, const byte *nonce IN(12),
       mbedtls_chachapoly_mode_t mode),
      (ctx, nonce, mode))
ABSORB(chachapoly_update_aad, chachapoly_context)
UPDATE(chachapoly)
FINISH_16(chachapoly)
SIZED(chachapoly_encrypt_and_tag, changing(ctx, length),
      (mbedtls_chachapoly_context * ctx CTX, size_t length,
       const byte *nonce IN(12), BYTES(data), THROUGH, byte *tag OUT(16)),
      (ctx, length, nonce, PASS(data), input, output, tag))
SIZED(chachapoly_auth_decrypt, changing(ctx, length),
      (mbedtls_chachapoly_context * ctx CTX, size_t length,
       const byte *nonce IN(12), BYTES(data), const byte *tag IN(16), THROUGH),
      (ctx, length, nonce, PASS(data), tag, input, output))

ABSORB(ctr_drbg_update_ret, ctr_drbg_context)
ABSORB(hmac_drbg_update_ret, hmac_drbg_context)

#define CIPHER mbedtls_cipher_context_t *ctx CTX
#define COUNTED_RESULT byte *output RESULT, size_t *olen OUT(1)
ENTRY(cipher_setup, 0, (CIPHER, mbedtls_cipher_type_t type),
      (ctx, mbedtls_cipher_info_from_type(type)))
ENTRY(cipher_setkey, 0,
      (CIPHER, const byte *key IN(size), int bits,
       mbedtls_operation_t operation),
      (ctx, key, bits, operation))
ENTRY(cipher_set_padding_mode, 0, (CIPHER, mbedtls_cipher_padding_t mode),
      (ctx, mode))
ENTRY(cipher_set_iv, 0, (CIPHER, const byte *iv IN(size), size_t length),
      (ctx, iv, length))
ENTRY(cipher_reset, 0, (CIPHER), (ctx))
ENTRY(cipher_update, *olen, (CIPHER, BYTES(input), COUNTED_RESULT),
      (ctx, PASS(input), output, olen))
ENTRY(cipher_finish, *olen, (CIPHER, byte *output OUT(16), size_t *olen OUT(1)),
      (ctx, output, olen))
SIZED(cipher_write_tag, changing_cipher(ctx, has_tag(ctx) ? length : 0),
      (CIPHER, byte *tag RESULT, size_t length), (ctx, tag, length))
SIZED(cipher_update_ad, changing_cipher(ctx, 0), (CIPHER, BYTES(data)),
      (ctx, PASS(data)))
SIZED(cipher_check_tag, changing_cipher(ctx, 0), (CIPHER, BYTES(tag)),
      (ctx, PASS(tag)))
#define AEAD CIPHER, BYTES(iv), BYTES(data), BYTES(input)
#define AEAD_ARG ctx, PASS(iv), PASS(data), PASS(input)
#ifndef MBEDTLS_DEPRECATED_REMOVED
COUNTED(cipher_auth_encrypt, changing_cipher(ctx, input_size),
        (AEAD, COUNTED_RESULT, byte *tag OUT(tag_size), size_t tag_size),
        (AEAD_ARG, output, olen, PASS(tag)))
COUNTED(cipher_auth_decrypt, changing_cipher(ctx, input_size),
        (AEAD, COUNTED_RESULT, BYTES(tag)), (AEAD_ARG, output, olen, PASS(tag)))
#endif
#define AEAD_EXT(name)                                                         \
  COUNTED(name, changing_cipher(ctx, MIN(capacity, input_size + tag_size)),    \
          (AEAD, byte * output RESULT, size_t capacity, size_t * olen OUT(1),  \
           size_t tag_size),                                                   \
          (AEAD_ARG, output, capacity, olen, tag_size))
AEAD_EXT(cipher_auth_encrypt_ext)
AEAD_EXT(cipher_auth_decrypt_ext)

ENTRY(base64_encode, *olen, (COUNTED_RESULT, BYTES(input)),
      (output, size, olen, PASS(input)))
ENTRY(base64_decode, *olen, (COUNTED_RESULT, BYTES(input)),
      (output, size, olen, PASS(input)))
