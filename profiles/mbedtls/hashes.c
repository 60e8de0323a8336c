/* SPDX-License-Identifier: MIT */
/* Hashes. The root itself knows the size of each digest. */
#include "glue.h"
#ifdef __LATTICE_BOX__

/* In the order of the library's own list. */
static const mbedtls_md_info_t digests[] = {
#ifdef MBEDTLS_SHA512_C
    {MBEDTLS_MD_SHA512, 64, "SHA512"},
#ifndef MBEDTLS_SHA512_NO_SHA384
    {MBEDTLS_MD_SHA384, 48, "SHA384"},
#endif
#endif
#ifdef MBEDTLS_SHA256_C
    {MBEDTLS_MD_SHA256, 32, "SHA256"},
    {MBEDTLS_MD_SHA224, 28, "SHA224"},
#endif
#ifdef MBEDTLS_SHA1_C
    {MBEDTLS_MD_SHA1, 20, "SHA1"},
#endif
#ifdef MBEDTLS_RIPEMD160_C
    {MBEDTLS_MD_RIPEMD160, 20, "RIPEMD160"},
#endif
#ifdef MBEDTLS_MD5_C
    {MBEDTLS_MD_MD5, 16, "MD5"},
#endif
#ifdef MBEDTLS_MD4_C
    {MBEDTLS_MD_MD4, 16, "MD4"},
#endif
#ifdef MBEDTLS_MD2_C
    {MBEDTLS_MD_MD2, 16, "MD2"},
#endif
};

const int *mbedtls_md_list(void) {
  static _Thread_local int types[COUNT(digests) + 1];
  for (size_t i = 0; i < COUNT(digests); i++)
    types[i] = digests[i].type;
  return types;
}

const mbedtls_md_info_t *mbedtls_md_info_from_type(mbedtls_md_type_t type) {
  for (size_t i = 0; i < COUNT(digests); i++)
    if (digests[i].type == type)
      return &digests[i];
  return NULL;
}

const mbedtls_md_info_t *mbedtls_md_info_from_string(const char *name) {
  if (name && !strcmp(name, "SHA"))
    return mbedtls_md_info_from_type(MBEDTLS_MD_SHA1);
  for (size_t i = 0; name && i < COUNT(digests); i++)
    if (!strcmp(digests[i].name, name))
      return &digests[i];
  return NULL;
}

byte mbedtls_md_get_size(const mbedtls_md_info_t *md) {
  return md ? md->size : 0;
}

mbedtls_md_type_t mbedtls_md_get_type(const mbedtls_md_info_t *md) {
  return md ? md->type : MBEDTLS_MD_NONE;
}

const char *mbedtls_md_get_name(const mbedtls_md_info_t *md) {
  return md ? md->name : NULL;
}

/* An initialised context is all zero, as a resident object is at first. */
void mbedtls_md_init(mbedtls_md_context_t *ctx) {
  lbox_mbedtls_md_end(ctx, false);
  memset(ctx, 0, sizeof *ctx);
}

void mbedtls_md_free(mbedtls_md_context_t *ctx) {
  if (!ctx)
    return;
  lbox_mbedtls_md_end(ctx, true);
  memset(ctx, 0, sizeof *ctx);
}

int mbedtls_md_setup(mbedtls_md_context_t *ctx, const mbedtls_md_info_t *md,
                     int hmac) {
  if (ctx && md)
    ctx->md_info = md;
  return status(lbox_mbedtls_md_setup(0, ctx, MD_ARG, hmac));
}

void mbedtls_platform_zeroize(void *memory, size_t size) {
  if (size)
    memset(memory, 0, size);
  __asm__ volatile("" : : "r"(memory) : "memory");
}

/* The context is the root's own, and the older names have no result. */
#define HASH_FUNCTIONS(name, parameter, argument)                              \
  void mbedtls_##name##_init(mbedtls_##name##_context *ctx) {                  \
    memset(ctx, 0, sizeof *ctx);                                               \
  }                                                                            \
  void mbedtls_##name##_free(mbedtls_##name##_context *ctx) {                  \
    mbedtls_platform_zeroize(ctx, ctx ? sizeof *ctx : 0);                      \
  }                                                                            \
  void mbedtls_##name##_clone(mbedtls_##name##_context *ctx,                   \
                              const mbedtls_##name##_context *from) {          \
    *ctx = *from;                                                              \
  }                                                                            \
  void mbedtls_##name##_starts(mbedtls_##name##_context *ctx LIST parameter) { \
    mbedtls_##name##_starts_ret(ctx LIST argument);                            \
  }                                                                            \
  void mbedtls_##name##_update(mbedtls_##name##_context *ctx,                  \
                               const byte *input, size_t size) {               \
    mbedtls_##name##_update_ret(ctx, input, size);                             \
  }                                                                            \
  void mbedtls_##name##_finish(mbedtls_##name##_context *ctx, byte *output) {  \
    mbedtls_##name##_finish_ret(ctx, output);                                  \
  }                                                                            \
  void mbedtls_##name(const byte *input, size_t size,                          \
                      byte *output LIST parameter) {                           \
    mbedtls_##name##_ret(input, size, output LIST argument);                   \
  }

/* The flag decides the digest's size, so the library must not change it. */
#define SHA2_FUNCTIONS(name, flag, brief_size, full_size)                      \
  int mbedtls_##name##_starts_ret(mbedtls_##name##_context *ctx, int brief) {  \
    long result = lbox_mbedtls_##name##_starts_ret(0, ctx, brief);             \
    ctx->flag = brief;                                                         \
    return status(result);                                                     \
  }                                                                            \
  int mbedtls_##name##_update_ret(mbedtls_##name##_context *ctx,               \
                                  const byte *input, size_t size) {            \
    int brief = ctx->flag;                                                     \
    long result = lbox_mbedtls_##name##_update_ret(0, ctx, input, size);       \
    ctx->flag = brief;                                                         \
    return status(result);                                                     \
  }                                                                            \
  int mbedtls_##name##_finish_ret(mbedtls_##name##_context *ctx,               \
                                  byte *output) {                              \
    int brief = ctx->flag;                                                     \
    long result = lbox_mbedtls_##name##_finish_ret(                            \
        brief ? (brief_size) : (full_size), ctx, output);                      \
    ctx->flag = brief;                                                         \
    return status(result);                                                     \
  }                                                                            \
  HASH_FUNCTIONS(name, (, int brief), (, brief))

HASH_FUNCTIONS(md5, (), ())
HASH_FUNCTIONS(ripemd160, (), ())
HASH_FUNCTIONS(sha1, (), ())
SHA2_FUNCTIONS(sha256, is224, 28, 32)
SHA2_FUNCTIONS(sha512, is384, 48, 64)

#endif
