/* SPDX-License-Identifier: MIT */
/* In the compartment: the entry for each line of calls-*.h, and small ones. */
#include "inside.h"
#ifdef __LATTICE_BOX__

#pragma clang diagnostic ignored "-Wdeprecated-declarations"
#pragma clang diagnostic ignored "-Wunused-parameter"

#undef ENTRY
#define ENTRY(name, written, parameters, arguments)                            \
  long lbox_mbedtls_##name(size_t size, LIST parameters) {                     \
    int error = (mbedtls_##name)(LIST arguments);                              \
    return outcome(error, written);                                            \
  }

#include "calls-keys.h"
#include "calls-symmetric.h"

#define LIFE(name)                                                             \
  void lbox_mbedtls_##name##_init(mbedtls_##name##_context *ctx) {             \
    mbedtls_##name##_init(ctx);                                                \
  }                                                                            \
  void lbox_mbedtls_##name##_free(mbedtls_##name##_context *ctx) {             \
    mbedtls_##name##_free(ctx);                                                \
  }
STAMPED_CONTEXTS(LIFE)

void lbox_mbedtls_md_end(mbedtls_md_context_t *ctx, bool free) {
  if (free)
    mbedtls_md_free(ctx);
}

void lbox_mbedtls_cipher_end(mbedtls_cipher_context_t *ctx, bool free) {
  if (free)
    mbedtls_cipher_free(ctx);
}

bool lbox_mbedtls_has_cipher(mbedtls_cipher_type_t type) {
  return mbedtls_cipher_info_from_type(type);
}

long lbox_mbedtls_list_ciphers(size_t size, int *types) {
  size_t count = 0;
  for (const int *type = mbedtls_cipher_list(); *type && count < size; type++)
    types[count++] = *type;
  return count;
}

long lbox_mbedtls_describe(size_t size, char *text, int error) {
  mbedtls_strerror(error, text, size);
  return strlen(text) + 1;
}

long lbox_mbedtls_version(size_t size, char *text, bool full) {
  (full ? mbedtls_version_get_string_full : mbedtls_version_get_string)(text);
  return strlen(text) + 1;
}

#endif
