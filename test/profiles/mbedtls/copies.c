// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Putting a saved copy back would not rewind what the compartment holds. It
// stops the program, unless nothing had changed.
// RUN: %{fresh} && %{cc} %s %{in-box} -o boxed && %{cc} %s %{unboxed} -o plain
// RUN: lbox-run ./plain unchanged > plain.out
// RUN: lbox-run ./boxed unchanged | diff - plain.out
// RUN: for case in key free stream mac random cipher; do \
// RUN:   not lbox-run ./boxed $case 2>&1 | FileCheck %s || exit 1; \
// RUN: done
// CHECK: restored
// CHECK-NEXT: lbox: an Mbed TLS context was copied or moved after its key was set
#include <lbox/mbedtls.h>
#include <stdio.h>
#include <string.h>

#define REWIND(name, ctx, change, use)                                         \
  if (!strcmp(argv[1], name)) {                                                \
    __auto_type saved = ctx;                                                   \
    change;                                                                    \
    (ctx) = saved;                                                             \
    fputs("restored\n", stderr);                                               \
    int error = use;                                                           \
    printf("%d %02x%02x\n", error, data[0], data[1]);                          \
  }

int main(int argc, char **argv) {
  unsigned char key[32] = {1}, data[32] = {2};
  size_t size;
  if (argc != 2)
    return 2;

  mbedtls_aes_context aes;
  mbedtls_aes_init(&aes);
  mbedtls_aes_setkey_enc(&aes, key, 128);
#define ENCRYPT mbedtls_aes_crypt_ecb(&aes, MBEDTLS_AES_ENCRYPT, data, data)
  REWIND("unchanged", aes, ENCRYPT, ENCRYPT)
  REWIND("key", aes, mbedtls_aes_setkey_enc(&aes, data, 128), ENCRYPT)
  REWIND("free", aes, mbedtls_aes_free(&aes), ENCRYPT)

  mbedtls_chacha20_context chacha;
  mbedtls_chacha20_init(&chacha);
  mbedtls_chacha20_setkey(&chacha, key);
  REWIND("stream", chacha, mbedtls_chacha20_update(&chacha, 9, data, data),
         mbedtls_chacha20_update(&chacha, 9, data, data))

  mbedtls_poly1305_context poly;
  mbedtls_poly1305_init(&poly);
  mbedtls_poly1305_starts(&poly, key);
  REWIND("mac", poly, mbedtls_poly1305_update(&poly, key, 9),
         mbedtls_poly1305_finish(&poly, data))

  mbedtls_hmac_drbg_context drbg;
  mbedtls_hmac_drbg_init(&drbg);
  mbedtls_hmac_drbg_seed_buf(&drbg, mbedtls_md_info_from_string("SHA1"), key,
                             9);
  REWIND("random", drbg, mbedtls_hmac_drbg_random(&drbg, data, 9),
         mbedtls_hmac_drbg_random(&drbg, data, 9))

  mbedtls_cipher_context_t cbc;
  mbedtls_cipher_init(&cbc);
  mbedtls_cipher_setup(&cbc, mbedtls_cipher_info_from_string("AES-128-CBC"));
  mbedtls_cipher_setkey(&cbc, key, 128, MBEDTLS_ENCRYPT);
  REWIND("cipher", cbc, mbedtls_cipher_update(&cbc, key, 16, data, &size),
         mbedtls_cipher_update(&cbc, key, 16, data, &size))
}
