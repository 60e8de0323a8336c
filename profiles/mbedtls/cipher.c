/* SPDX-License-Identifier: MIT */
/*
 * The generic cipher. The root's side of a context has what the header's inline
 * functions read, and enough more to know how much each call may write.
 */
#include "glue.h"
#ifdef __LATTICE_BOX__

#define BAD_INPUT MBEDTLS_ERR_CIPHER_BAD_INPUT_DATA

/* Hidden fields, after the stamp. */
#define HELD(ctx) (ctx)->lbox_iv[8]
#define PADS(ctx) (ctx)->lbox_iv[9]
_Static_assert(offsetof(mbedtls_cipher_context_t, lbox_unprocessed_data) +
                       sizeof(struct stamp) <=
                   offsetof(mbedtls_cipher_context_t, lbox_iv[8]),
               "the stamp fits");

static void clear(mbedtls_cipher_context_t *ctx) {
  lbox_mbedtls_retire(CIPHER_STAMP(ctx));
  memset(ctx, 0, sizeof *ctx);
}

/* An initialised context is all zero, as a resident object is at first. */
void mbedtls_cipher_init(mbedtls_cipher_context_t *ctx) {
  lbox_mbedtls_cipher_end(ctx, false);
  clear(ctx);
}

void mbedtls_cipher_free(mbedtls_cipher_context_t *ctx) {
  if (!ctx)
    return;
  lbox_mbedtls_cipher_end(ctx, true);
  clear(ctx);
}

int mbedtls_cipher_setup(mbedtls_cipher_context_t *ctx,
                         const mbedtls_cipher_info_t *info) {
  if (!info)
    return BAD_INPUT;
  int error = status(lbox_mbedtls_cipher_setup(0, ctx, info->type));
  clear(ctx);
  if (!error && keying(CIPHER_STAMP(ctx), 0) == REFUSED)
    error = MBEDTLS_ERR_CIPHER_ALLOC_FAILED;
  ctx->cipher_info = error ? NULL : info;
  PADS(ctx) = true;
  return error;
}

int mbedtls_cipher_setkey(mbedtls_cipher_context_t *ctx, const byte *key,
                          int bits, mbedtls_operation_t operation) {
  const mbedtls_cipher_info_t *info = ctx->cipher_info;
  if (!info || (bits != (int)info->key_bitlen &&
                !(info->flags & MBEDTLS_CIPHER_VARIABLE_KEY_LEN)))
    return BAD_INPUT;
  ctx->key_bitlen = bits;
  ctx->operation = operation;
  size_t size = (unsigned)bits <= 8 * MBEDTLS_MAX_KEY_LENGTH ? bits / 8 : 0;
  return status(lbox_mbedtls_cipher_setkey(changing_cipher(ctx, size), ctx, key,
                                           bits, operation));
}

int mbedtls_cipher_set_padding_mode(mbedtls_cipher_context_t *ctx,
                                    mbedtls_cipher_padding_t mode) {
  int error = status(
      lbox_mbedtls_cipher_set_padding_mode(changing_cipher(ctx, 0), ctx, mode));
  if (!error)
    PADS(ctx) = mode != MBEDTLS_PADDING_NONE;
  return error;
}

int mbedtls_cipher_set_iv(mbedtls_cipher_context_t *ctx, const byte *iv,
                          size_t length) {
  const mbedtls_cipher_info_t *info = ctx->cipher_info;
  if (!info)
    return BAD_INPUT;
  size_t size = info->flags & MBEDTLS_CIPHER_VARIABLE_IV_LEN
                    ? length
                    : MIN(length, info->iv_size);
  if (length > MBEDTLS_MAX_IV_LENGTH)
    size = 0;
  int error = status(
      lbox_mbedtls_cipher_set_iv(changing_cipher(ctx, size), ctx, iv, length));
  if (!error && size)
    ctx->iv_size = size;
  return error;
}

int mbedtls_cipher_reset(mbedtls_cipher_context_t *ctx) {
  HELD(ctx) = 0;
  return status(lbox_mbedtls_cipher_reset(changing_cipher(ctx, 0), ctx));
}

int mbedtls_cipher_update(mbedtls_cipher_context_t *ctx, const byte *input,
                          size_t size, byte *output, size_t *olen) {
  const mbedtls_cipher_info_t *info = ctx->cipher_info;
  if (!info)
    return BAD_INPUT;
  mbedtls_cipher_mode_t mode = info->mode;
  size_t block = info->block_size, total = HELD(ctx) + size, held = 0;
  /* The library sees two buffers, so it cannot refuse this itself. */
  if (input == output && mode != MBEDTLS_MODE_ECB && mode != MBEDTLS_MODE_GCM &&
      (HELD(ctx) || size % block))
    return counted(BAD_INPUT, olen);
  if (mode == MBEDTLS_MODE_CBC || mode == MBEDTLS_MODE_CFB ||
      mode == MBEDTLS_MODE_OFB || mode == MBEDTLS_MODE_CTR)
    held = total % block;
  if (mode == MBEDTLS_MODE_CBC && total && !held && PADS(ctx) &&
      ctx->operation == MBEDTLS_DECRYPT)
    held = block;
  size_t room = mode == MBEDTLS_MODE_CBC ? total - held : size;
  long result = lbox_mbedtls_cipher_update(changing_cipher(ctx, room), ctx,
                                           input, size, output, olen);
  if (result >= 0)
    HELD(ctx) = held;
  return counted(result, olen);
}

int mbedtls_cipher_finish(mbedtls_cipher_context_t *ctx, byte *output,
                          size_t *olen) {
  const mbedtls_cipher_info_t *info = ctx->cipher_info;
  bool writes =
      info && info->mode == MBEDTLS_MODE_CBC &&
      (ctx->operation == MBEDTLS_ENCRYPT ? PADS(ctx)
                                         : HELD(ctx) == info->block_size);
  byte block[MBEDTLS_MAX_BLOCK_LENGTH];
  long result =
      lbox_mbedtls_cipher_finish(changing_cipher(ctx, 0), ctx, block, olen);
  if (result > (writes ? info->block_size : 0))
    result = LBOX_MBEDTLS_FAULT;
  if (result > 0)
    memcpy(output, block, result);
  mbedtls_platform_zeroize(block, sizeof block);
  return counted(result, olen);
}

int mbedtls_cipher_crypt(mbedtls_cipher_context_t *ctx, const byte *iv,
                         size_t iv_size, const byte *input, size_t size,
                         byte *output, size_t *olen) {
  size_t rest = 0;
  int error = mbedtls_cipher_set_iv(ctx, iv, iv_size);
  if (!error && HELD(ctx))
    error = mbedtls_cipher_reset(ctx);
  if (!error)
    error = mbedtls_cipher_update(ctx, input, size, output, olen);
  if (error)
    return error;
  if (ctx->cipher_info->mode == MBEDTLS_MODE_CBC)
    error = mbedtls_cipher_finish(ctx, output + *olen, &rest);
  *olen += rest;
  return error;
}

/* At an offset of 0 the block is only output, and may hold anything. */
int mbedtls_aes_crypt_ctr(mbedtls_aes_context *ctx, size_t size, size_t *offset,
                          byte counter[16], byte block[16], const byte *input,
                          byte *output) {
  if (size && !*offset)
    memset(block, 0, 16);
  byte unused[16] = {0};
  return status(lbox_mbedtls_aes_crypt_ctr(using(ctx, size), ctx, offset,
                                           counter, size ? block : unused,
                                           input, output));
}

#endif
