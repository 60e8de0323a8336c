/* SPDX-License-Identifier: MIT */
/*
 * The descriptions of ciphers. Programs size keys and buffers by them, so they
 * are the root's own, and the library says only which it has.
 */
#include "glue.h"
#ifdef __LATTICE_BOX__

#define ANY_IV MBEDTLS_CIPHER_VARIABLE_IV_LEN
#define ANY_KEY MBEDTLS_CIPHER_VARIABLE_KEY_LEN
#define ROW(id, type, name, mode, bits, iv, flags, block)                      \
  {                                                                            \
    MBEDTLS_CIPHER_ID_##id, {                                                  \
      MBEDTLS_CIPHER_##type, MBEDTLS_MODE_##mode, bits, name, iv, flags,       \
          block, NULL                                                          \
    }                                                                          \
  }
#define WIDE(id, bits, suffix, mode, iv, flags)                                \
  ROW(id, id##_##bits##_##suffix, #id "-" #bits "-" #suffix, mode, bits, iv,   \
      flags, 16)
#define SIZES(id, ...)                                                         \
  WIDE(id, 128, __VA_ARGS__), WIDE(id, 192, __VA_ARGS__),                      \
      WIDE(id, 256, __VA_ARGS__)
#define MODES(id)                                                              \
  SIZES(id, ECB, ECB, 0, 0), SIZES(id, CBC, CBC, 16, 0),                       \
      SIZES(id, CFB128, CFB, 16, 0), SIZES(id, CTR, CTR, 16, 0),               \
      SIZES(id, GCM, GCM, 12, ANY_IV), SIZES(id, CCM, CCM, 12, ANY_IV)

static const struct row {
  mbedtls_cipher_id_t id;
  mbedtls_cipher_info_t info;
} rows[] = {
    MODES(AES),
    SIZES(AES, OFB, OFB, 16, 0),
    ROW(AES, AES_128_XTS, "AES-128-XTS", XTS, 256, 16, 0, 16),
    ROW(AES, AES_256_XTS, "AES-256-XTS", XTS, 512, 16, 0, 16),
    ROW(CHACHA20, CHACHA20, "CHACHA20", STREAM, 256, 12, 0, 1),
    ROW(CHACHA20, CHACHA20_POLY1305, "CHACHA20-POLY1305", CHACHAPOLY, 256, 12,
        0, 1),
    MODES(CAMELLIA),
    MODES(ARIA),
    ROW(DES, DES_ECB, "DES-ECB", ECB, 64, 0, 0, 8),
    ROW(DES, DES_CBC, "DES-CBC", CBC, 64, 8, 0, 8),
    ROW(DES, DES_EDE_ECB, "DES-EDE-ECB", ECB, 128, 0, 0, 8),
    ROW(DES, DES_EDE_CBC, "DES-EDE-CBC", CBC, 128, 8, 0, 8),
    ROW(3DES, DES_EDE3_ECB, "DES-EDE3-ECB", ECB, 192, 0, 0, 8),
    ROW(3DES, DES_EDE3_CBC, "DES-EDE3-CBC", CBC, 192, 8, 0, 8),
    ROW(BLOWFISH, BLOWFISH_ECB, "BLOWFISH-ECB", ECB, 128, 0, ANY_KEY, 8),
    ROW(BLOWFISH, BLOWFISH_CBC, "BLOWFISH-CBC", CBC, 128, 8, ANY_KEY, 8),
    ROW(BLOWFISH, BLOWFISH_CFB64, "BLOWFISH-CFB64", CFB, 128, 8, ANY_KEY, 8),
    ROW(BLOWFISH, BLOWFISH_CTR, "BLOWFISH-CTR", CTR, 128, 8, ANY_KEY, 8),
    ROW(ARC4, ARC4_128, "ARC4-128", STREAM, 128, 0, 0, 1),
};

#define FIND(condition)                                                        \
  for (const struct row *row = rows; row < rows + COUNT(rows); row++)          \
    if (condition)                                                             \
      return lbox_mbedtls_has_cipher(row->info.type) ? &row->info : NULL;      \
  return NULL

const mbedtls_cipher_info_t *
mbedtls_cipher_info_from_type(mbedtls_cipher_type_t type) {
  FIND(row->info.type == type);
}

const mbedtls_cipher_info_t *mbedtls_cipher_info_from_string(const char *name) {
  FIND(name && !strcmp(row->info.name, name));
}

const mbedtls_cipher_info_t *
mbedtls_cipher_info_from_values(mbedtls_cipher_id_t id, int bits,
                                mbedtls_cipher_mode_t mode) {
  FIND(row->id == id && (int)row->info.key_bitlen == bits &&
       row->info.mode == mode);
}

const int *mbedtls_cipher_list(void) {
  static _Thread_local int types[COUNT(rows) + 1];
  int offered[2 * COUNT(rows)];
  long count = lbox_mbedtls_list_ciphers(COUNT(offered), offered);
  size_t known = 0;
  for (long i = 0; i < count && known < COUNT(rows); i++)
    if (mbedtls_cipher_info_from_type(offered[i]))
      types[known++] = offered[i];
  types[known] = 0;
  return types;
}

#endif
