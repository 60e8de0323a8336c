// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Hashes, signs, verifies, encrypts and decrypts files.
#include "../zlib/file.h"
#include <string.h>

#include <mbedtls/ctr_drbg.h>
#include <mbedtls/entropy.h>
#include <mbedtls/error.h>
#include <mbedtls/gcm.h>
#include <mbedtls/pk.h>
#include <mbedtls/pkcs5.h>

// An encrypted file begins with these three.
enum { SALT = 16, NONCE = 12, TAG = 16, HEAD = SALT + NONCE + TAG };

static mbedtls_entropy_context entropy;
static mbedtls_ctr_drbg_context drbg;

static void check(int error) {
  if (!error)
    return;
  char message[200];
  mbedtls_strerror(error, message, sizeof message);
  errx(1, "%s", message);
}

static const mbedtls_md_info_t *sha256(void) {
  return mbedtls_md_info_from_type(MBEDTLS_MD_SHA256);
}

static void sum(const char *algorithm, const char *path) {
  const mbedtls_md_info_t *md = mbedtls_md_info_from_string(algorithm);
  unsigned char hash[MBEDTLS_MD_MAX_SIZE];
  check(mbedtls_md_file(md, path, hash));
  for (int i = 0; i < mbedtls_md_get_size(md); i++)
    printf("%02x", hash[i]);
  printf("  %s\n", path);
}

static void sign(const char *key_path, const char *path, const char *to) {
  unsigned char hash[32], signature[MBEDTLS_PK_SIGNATURE_MAX_SIZE];
  size_t size;
  mbedtls_pk_context key;
  mbedtls_pk_init(&key);
  check(mbedtls_pk_parse_keyfile(&key, key_path, NULL));
  check(mbedtls_md_file(sha256(), path, hash));
  check(mbedtls_pk_sign(&key, MBEDTLS_MD_SHA256, hash, sizeof hash, signature,
                        &size, mbedtls_ctr_drbg_random, &drbg));
  mbedtls_pk_free(&key);
  write_file(to, signature, size);
}

static void verify(const char *key_path, const char *path, const char *from) {
  size_t size;
  unsigned char hash[32], *signature = read_file(from, &size);
  mbedtls_pk_context key;
  mbedtls_pk_init(&key);
  check(mbedtls_pk_parse_public_keyfile(&key, key_path));
  check(mbedtls_md_file(sha256(), path, hash));
  check(mbedtls_pk_verify(&key, MBEDTLS_MD_SHA256, hash, sizeof hash, signature,
                          size));
  printf("good %s signature, %zu bits\n", mbedtls_pk_get_name(&key),
         mbedtls_pk_get_bitlen(&key));
  mbedtls_pk_free(&key);
  free(signature);
}

// The key file holds random bytes, so it needs no more than one round.
static void start_cipher(mbedtls_gcm_context *gcm, const char *key_path,
                         const unsigned char *salt) {
  size_t size;
  unsigned char key[32], *secret = read_file(key_path, &size);
  mbedtls_md_context_t hmac;
  mbedtls_md_init(&hmac);
  check(mbedtls_md_setup(&hmac, sha256(), 1));
  check(mbedtls_pkcs5_pbkdf2_hmac(&hmac, secret, size, salt, SALT, 1,
                                  sizeof key, key));
  mbedtls_md_free(&hmac);
  mbedtls_gcm_init(gcm);
  check(mbedtls_gcm_setkey(gcm, MBEDTLS_CIPHER_ID_AES, key, 8 * sizeof key));
  free(secret);
}

static void encrypt_file(const char *key_path, const char *path,
                         const char *to) {
  size_t size;
  unsigned char *text = read_file(path, &size), *sealed = allocate(HEAD + size);
  check(mbedtls_ctr_drbg_random(&drbg, sealed, SALT + NONCE));
  mbedtls_gcm_context gcm;
  start_cipher(&gcm, key_path, sealed);
  check(mbedtls_gcm_crypt_and_tag(&gcm, MBEDTLS_GCM_ENCRYPT, size,
                                  sealed + SALT, NONCE, NULL, 0, text,
                                  sealed + HEAD, TAG, sealed + SALT + NONCE));
  mbedtls_gcm_free(&gcm);
  write_file(to, sealed, HEAD + size);
  free(sealed);
  free(text);
}

static void decrypt_file(const char *key_path, const char *path,
                         const char *to) {
  size_t size;
  unsigned char *sealed = read_file(path, &size), *text = allocate(size);
  if (size < HEAD)
    errx(1, "%s is too short to be an encrypted file", path);
  mbedtls_gcm_context gcm;
  start_cipher(&gcm, key_path, sealed);
  check(mbedtls_gcm_auth_decrypt(&gcm, size - HEAD, sealed + SALT, NONCE, NULL,
                                 0, sealed + SALT + NONCE, TAG, sealed + HEAD,
                                 text));
  mbedtls_gcm_free(&gcm);
  write_file(to, text, size - HEAD);
  free(sealed);
  free(text);
}

int main(int argc, char **argv) {
  mbedtls_entropy_init(&entropy);
  mbedtls_ctr_drbg_init(&drbg);
  check(mbedtls_ctr_drbg_seed(&drbg, mbedtls_entropy_func, &entropy, NULL, 0));
  const char *command = argc == 5 ? argv[1] : "";
  if (argc >= 4 && !strcmp(argv[1], "sum"))
    for (int i = 3; i < argc; i++)
      sum(argv[2], argv[i]);
  else if (!strcmp(command, "sign"))
    sign(argv[2], argv[3], argv[4]);
  else if (!strcmp(command, "verify"))
    verify(argv[2], argv[3], argv[4]);
  else if (!strcmp(command, "encrypt"))
    encrypt_file(argv[2], argv[3], argv[4]);
  else if (!strcmp(command, "decrypt"))
    decrypt_file(argv[2], argv[3], argv[4]);
  else
    errx(2, "usage: seal sum HASH FILE..., seal sign|verify KEY FILE SIGNATURE,"
            " or seal encrypt|decrypt KEY INPUT OUTPUT");
  mbedtls_ctr_drbg_free(&drbg);
  mbedtls_entropy_free(&entropy);
  return 0;
}
