// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Usual calls of Mbed TLS, given an RSA and an elliptic-curve key.
#include "row.h"
#include <err.h>
#include <lbox/mbedtls.h>
#include <stdio.h>

static _Alignas(8) unsigned char in[1 << 20], out[sizeof in], tag[16];
static size_t size;
static mbedtls_sha256_context sha;
static mbedtls_md_context_t md;
static mbedtls_aes_context aes;
static mbedtls_gcm_context gcm;
static mbedtls_chachapoly_context chachapoly;
static mbedtls_cipher_context_t cipher;
static mbedtls_ctr_drbg_context drbg;
static mbedtls_pk_context key;

static void check(int error) {
  if (error)
    errx(1, "error -%#x", -error);
}

#define CASE(name, call)                                                       \
  static void name(void) { check(call); }
CASE(sha256, mbedtls_sha256_ret(in, size, out, 0))
CASE(sha256_update, mbedtls_sha256_update_ret(&sha, in, size))
CASE(md_hmac_update, mbedtls_md_hmac_update(&md, in, size))
CASE(gcm_encrypt, mbedtls_gcm_crypt_and_tag(&gcm, MBEDTLS_GCM_ENCRYPT, size, in,
                                            12, NULL, 0, in, out, 16, tag))
CASE(chachapoly_encrypt,
     mbedtls_chachapoly_encrypt_and_tag(&chachapoly, size, in, NULL, 0, in, out,
                                        tag))
CASE(cipher_update_cbc,
     mbedtls_cipher_update(&cipher, in, size, out, &(size_t){0}))
CASE(aes_ecb, mbedtls_aes_crypt_ecb(&aes, MBEDTLS_AES_ENCRYPT, in, out))
CASE(ctr_drbg, mbedtls_ctr_drbg_random(&drbg, out, size))
CASE(pbkdf2_1000,
     mbedtls_pkcs5_pbkdf2_hmac(&md, in, 8, in, 16, 1000, size, out))
CASE(verify, mbedtls_pk_verify(&key, MBEDTLS_MD_SHA256, in, 32, out, size))
CASE(sign, mbedtls_pk_sign(&key, MBEDTLS_MD_SHA256, in, 32, out, &size,
                           mbedtls_ctr_drbg_random, &drbg))

#define REPORT(run) row(run, #run " %zu", size)

// The same numbers on both sides, since blinding's cost depends on them.
static int no_entropy(void *unused, unsigned char *output, size_t length) {
  (void)unused;
  mbedtls_platform_zeroize(output, length);
  return 0;
}

int main(int argc, char **argv) {
  check(mbedtls_sha256_starts_ret(&sha, 0));
  check(mbedtls_md_setup(&md, mbedtls_md_info_from_type(MBEDTLS_MD_SHA256), 1));
  check(mbedtls_md_hmac_starts(&md, in, 32));
  check(mbedtls_aes_setkey_enc(&aes, in, 128));
  check(mbedtls_gcm_setkey(&gcm, MBEDTLS_CIPHER_ID_AES, in, 256));
  check(mbedtls_chachapoly_setkey(&chachapoly, in));
  check(mbedtls_cipher_setup(&cipher,
                             mbedtls_cipher_info_from_string("AES-128-CBC")));
  check(mbedtls_cipher_setkey(&cipher, in, 128, MBEDTLS_ENCRYPT));
  mbedtls_ctr_drbg_init(&drbg);
  check(mbedtls_ctr_drbg_seed(&drbg, no_entropy, NULL, NULL, 0));
  static const size_t sizes[] = {64, 1504, 16384, sizeof in};
  for (int i = 0; i < 4; i++) {
    size = sizes[i];
    REPORT(sha256);
    REPORT(sha256_update);
    REPORT(md_hmac_update);
    REPORT(gcm_encrypt);
    REPORT(chachapoly_encrypt);
    REPORT(cipher_update_cbc);
  }
  size = 16;
  REPORT(aes_ecb);
  size = 32;
  REPORT(ctr_drbg);
  REPORT(pbkdf2_1000);
  for (int i = 1; i < argc; i++) {
    check(mbedtls_pk_parse_keyfile(&key, argv[i], NULL));
    row(sign, "%s sign", mbedtls_pk_get_name(&key));
    row(verify, "%s verify", mbedtls_pk_get_name(&key));
    mbedtls_pk_free(&key);
  }
  return 0;
}
