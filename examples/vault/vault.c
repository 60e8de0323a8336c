// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Keeps private keys, and signs with them. The gates have checked each handle's
// range and copied each buffer. Beyond that the caller is not trusted: it may
// call anything at any time, from threads and signal handlers.
#include "vault.h"
#include <errno.h>
#include <fcntl.h>
#include <mbedtls/pk.h>
#include <mbedtls/platform_util.h>
#include <mbedtls/sha256.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define FOLDER "keys"
#define CURVE MBEDTLS_ECP_DP_SECP256R1

// Guards the keys, the heap, and all of Mbed TLS but SHA-256, which has no
// state of its own.
static atomic_flag busy = ATOMIC_FLAG_INIT;
static mbedtls_pk_context keys[VAULT_KEYS];
// Once it is set, it stays.
static atomic_bool is_loaded[VAULT_KEYS];

static struct session {
  atomic_int handle; // 0 if it is free, and negated while a call has it.
  int key;
  mbedtls_sha256_context hash;
} sessions[VAULT_SESSIONS];

static int fill_randomly(void *unused, unsigned char *bytes, size_t size) {
  (void)unused;
  return getentropy(bytes, size);
}

static const char *path_of(int key) {
  static char path[32];
  snprintf(path, sizeof path, FOLDER "/%d.pem", key);
  return path;
}

static int load(int key) {
  if (is_loaded[key])
    return 0;
  if (access(path_of(key), R_OK))
    return -errno;
  mbedtls_pk_context *pk = &keys[key];
  if (mbedtls_pk_parse_keyfile(pk, path_of(key), NULL) ||
      mbedtls_pk_get_type(pk) != MBEDTLS_PK_ECKEY ||
      mbedtls_pk_ec(*pk)->grp.id != CURVE) {
    mbedtls_pk_free(pk);
    return -EBADMSG;
  }
  is_loaded[key] = true;
  return 0;
}

static int sync_folder(const char *path) {
  int folder = open(path, O_RDONLY | O_DIRECTORY);
  if (folder < 0)
    return -errno;
  int error = fsync(folder) ? -errno : 0;
  close(folder);
  return error;
}

// The file appears whole, and never replaces one that another process has made.
static int store(int key, const char *pem) {
  char draft[] = FOLDER "/new-XXXXXX";
  if (mkdir(FOLDER, 0700) && errno != EEXIST)
    return -errno;
  int file = mkstemp(draft);
  if (file < 0)
    return -errno;
  int error = 0;
  if (dprintf(file, "%s", pem) < 0 || fsync(file) ||
      (link(draft, path_of(key)) && errno != EEXIST))
    error = -errno;
  close(file);
  unlink(draft);
  return error ? error : sync_folder(FOLDER);
}

static int create(int key) {
  mbedtls_pk_context pk;
  unsigned char pem[256];
  int error = -EIO;
  mbedtls_pk_init(&pk);
  if (!mbedtls_pk_setup(&pk, mbedtls_pk_info_from_type(MBEDTLS_PK_ECKEY)) &&
      !mbedtls_ecp_gen_key(CURVE, mbedtls_pk_ec(pk), fill_randomly, NULL) &&
      !mbedtls_pk_write_key_pem(&pk, pem, sizeof pem))
    error = store(key, (char *)pem);
  mbedtls_platform_zeroize(pem, sizeof pem);
  mbedtls_pk_free(&pk);
  return error ? error : load(key);
}

static int describe(int key, char *pem) {
  // Mbed TLS uses the end of its buffer for scratch, so it gets our own.
  unsigned char text[VAULT_PUBLIC_SIZE];
  if (mbedtls_pk_write_pubkey_pem(&keys[key], text, sizeof text))
    return -EIO;
  size_t size = strlen((char *)text);
  memcpy(pem, text, size);
  return (int)size;
}

static int sign_digest(int key, const unsigned char *digest, void *signature) {
  unsigned char der[MBEDTLS_PK_SIGNATURE_MAX_SIZE];
  size_t size;
  if (mbedtls_pk_sign(&keys[key], MBEDTLS_MD_SHA256, digest, 32, der, &size,
                      fill_randomly, NULL) ||
      size > VAULT_SIGNATURE_SIZE)
    return -EIO;
  memcpy(signature, der, size);
  return (int)size;
}

static bool lock(void) { return !atomic_flag_test_and_set(&busy); }

static int unlock(int result) {
  atomic_flag_clear(&busy);
  return result;
}

int vault_generate(int key, char *pem) {
  if (!pem)
    return -EINVAL;
  if (!lock())
    return -EBUSY;
  int error = load(key);
  if (error == -ENOENT)
    error = create(key);
  return unlock(error ? error : describe(key, pem));
}

int vault_sign(int key, const void *data, size_t size, void *signature) {
  unsigned char digest[32];
  if ((!data && size) || !signature)
    return -EINVAL;
  if (mbedtls_sha256_ret(data, size, digest, 0))
    return -EIO;
  if (!lock())
    return -EBUSY;
  int error = load(key);
  return unlock(error ? error : sign_digest(key, digest, signature));
}

int vault_begin(int key) {
  if (!is_loaded[key]) {
    int error = lock() ? unlock(load(key)) : -EBUSY;
    if (error)
      return error;
  }
  // A handle has a serial number above its index, so a stale one differs.
  static atomic_ulong serial;
  int first = (int)(serial++ % (VAULT_LAST_SESSION / VAULT_SESSIONS) + 1) *
              VAULT_SESSIONS;
  for (int i = 0; i != VAULT_SESSIONS; i++) {
    struct session *s = &sessions[i];
    if (atomic_compare_exchange_strong(&s->handle, &(int){0}, -(first + i))) {
      s->key = key;
      int error = mbedtls_sha256_starts_ret(&s->hash, 0);
      s->handle = error ? 0 : first + i;
      return error ? -EIO : first + i;
    }
  }
  return -EMFILE;
}

// Gives the session to this call alone, until it stores a handle again.
static int claim(struct session *s, int session) {
  int seen = session;
  if (atomic_compare_exchange_strong(&s->handle, &seen, -session))
    return 0;
  return seen == -session ? -EBUSY : -EBADF;
}

int vault_update(int session, const void *data, size_t size) {
  struct session *s = &sessions[session % VAULT_SESSIONS];
  int error = !data && size ? -EINVAL : claim(s, session);
  if (error)
    return error;
  error = mbedtls_sha256_update_ret(&s->hash, data, size) ? -EIO : 0;
  s->handle = session;
  return error;
}

int vault_finish(int session, void *signature) {
  struct session *s = &sessions[session % VAULT_SESSIONS];
  unsigned char digest[32];
  int result = claim(s, session);
  if (result)
    return result;
  if (signature) {
    if (!lock()) {
      s->handle = session;
      return -EBUSY;
    }
    result = unlock(mbedtls_sha256_finish_ret(&s->hash, digest)
                        ? -EIO
                        : sign_digest(s->key, digest, signature));
  }
  s->handle = 0;
  return result;
}
