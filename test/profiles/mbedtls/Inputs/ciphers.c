// Ciphers, in place too.
#include "api.h"

static void aes(unsigned bits) {
  mbedtls_aes_context ctx;
  byte iv[16] = {1}, block[16];
  size_t offset = 0;
  mbedtls_aes_init(&ctx);
  SHOW(mbedtls_aes_setkey_enc(&ctx, in, 1U << 30));
  OK(mbedtls_aes_setkey_enc(&ctx, in, bits));
  FRESH(mbedtls_aes_crypt_ecb(&ctx, MBEDTLS_AES_ENCRYPT, in, out));
  AGAIN(mbedtls_aes_crypt_cbc(&ctx, MBEDTLS_AES_ENCRYPT, 64, iv, out, out));
  // A failure in place keeps the data.
  AGAIN(mbedtls_aes_crypt_cbc(&ctx, MBEDTLS_AES_ENCRYPT, 63, iv, out, out));
  AGAIN(mbedtls_aes_crypt_cfb8(&ctx, MBEDTLS_AES_DECRYPT, 9, iv, out, out));
  for (size_t size = 0; size < 50; size += 21) {
    AGAIN(mbedtls_aes_crypt_ctr(&ctx, size, &offset, iv, block, out, out));
    SHOW(offset);
  }
  AGAIN(mbedtls_aes_crypt_cfb128(&ctx, MBEDTLS_AES_ENCRYPT, 21, &offset, iv, in,
                                 out));
  AGAIN(mbedtls_aes_crypt_ofb(&ctx, 21, &offset, iv, out, out));
  OK(mbedtls_aes_setkey_dec(&ctx, in, bits));
  AGAIN(mbedtls_aes_crypt_cbc(&ctx, MBEDTLS_AES_DECRYPT, 48, iv, out, out));
  SHOW(digest(iv, 16) + digest(block, 16) + offset);
  mbedtls_aes_free(&ctx);

  mbedtls_aes_xts_context xts;
  mbedtls_aes_xts_init(&xts);
  if (!mbedtls_aes_xts_setkey_enc(&xts, in, 2 * bits)) {
    FRESH(mbedtls_aes_crypt_xts(&xts, MBEDTLS_AES_ENCRYPT, 37, iv, in, out));
    OK(mbedtls_aes_xts_setkey_dec(&xts, in, 2 * bits));
    AGAIN(mbedtls_aes_crypt_xts(&xts, MBEDTLS_AES_DECRYPT, 37, iv, out,
                                out + 99));
    OK(memcmp(in, out + 99, 37));
  }
  mbedtls_aes_xts_free(&xts);
}

// The tag follows the text. A forged one yields no plain text.
#define OPEN(call)                                                             \
  do {                                                                         \
    byte *tag = out + 99;                                                      \
    tag[0] ^= 1;                                                               \
    byte *to = out + 500;                                                      \
    SHOW(call);                                                                \
    CHECK(memcmp(to, in, 8) != 0);                                             \
    tag[0] ^= 1;                                                               \
    to = out;                                                                  \
    OK((call) || memcmp(out, in, 99) != 0);                                    \
  } while (0)

static void authenticated(void) {
  mbedtls_gcm_context gcm;
  mbedtls_gcm_init(&gcm);
  SHOW(mbedtls_gcm_setkey(&gcm, MBEDTLS_CIPHER_ID_AES, in, 100));
  OK(mbedtls_gcm_setkey(&gcm, MBEDTLS_CIPHER_ID_AES, in, 192));
  FRESH(mbedtls_gcm_crypt_and_tag(&gcm, MBEDTLS_GCM_ENCRYPT, 99, in, 12, in, 5,
                                  in, out, 12, out + 99));
  OPEN(mbedtls_gcm_auth_decrypt(&gcm, 99, in, 12, in, 5, tag, 12, out, to));
  OK(mbedtls_gcm_starts(&gcm, MBEDTLS_GCM_ENCRYPT, in, 60, NULL, 0));
  FRESH(mbedtls_gcm_update(&gcm, 32, out, out));
  FRESH(mbedtls_gcm_finish(&gcm, out, 17));
  FRESH(mbedtls_gcm_finish(&gcm, out, 13));
  mbedtls_gcm_free(&gcm);

  mbedtls_ccm_context ccm;
  mbedtls_ccm_init(&ccm);
  OK(mbedtls_ccm_setkey(&ccm, MBEDTLS_CIPHER_ID_CAMELLIA, in, 128));
  FRESH(mbedtls_ccm_encrypt_and_tag(&ccm, 99, in, 12, in, 5, in, out, out + 99,
                                    8));
  OPEN(mbedtls_ccm_auth_decrypt(&ccm, 99, in, 12, in, 5, out, to, tag, 8));
  FRESH(mbedtls_ccm_star_encrypt_and_tag(&ccm, 99, in, 13, NULL, 0, in, out,
                                         out + 99, 4));
  OPEN(mbedtls_ccm_star_auth_decrypt(&ccm, 99, in, 13, NULL, 0, out, to, tag,
                                     4));
  mbedtls_ccm_free(&ccm);

  mbedtls_chachapoly_context both;
  mbedtls_chachapoly_init(&both);
  OK(mbedtls_chachapoly_setkey(&both, in));
  FRESH(mbedtls_chachapoly_update(&both, 9, out, out));
  FRESH(mbedtls_chachapoly_encrypt_and_tag(&both, 99, in, in, 5, in, out,
                                           out + 99));
  OPEN(mbedtls_chachapoly_auth_decrypt(&both, 99, in, in, 5, tag, out, to));
  OK(mbedtls_chachapoly_starts(&both, in, MBEDTLS_CHACHAPOLY_ENCRYPT));
  OK(mbedtls_chachapoly_update_aad(&both, in, 3));
  FRESH(mbedtls_chachapoly_update(&both, 70, out, out));
  FRESH(mbedtls_chachapoly_finish(&both, out));
  mbedtls_chachapoly_free(&both);
}

static void chacha(void) {
  mbedtls_chacha20_context ctx;
  mbedtls_chacha20_init(&ctx);
  OK(mbedtls_chacha20_setkey(&ctx, in) || mbedtls_chacha20_starts(&ctx, in, 7));
  FRESH(mbedtls_chacha20_update(&ctx, 70, in, out));
  AGAIN(mbedtls_chacha20_update(&ctx, 70, out, out));
  mbedtls_chacha20_free(&ctx);
  AGAIN(mbedtls_chacha20_crypt(in, in + 1, 2, 333, out, out));

  mbedtls_poly1305_context mac;
  mbedtls_poly1305_init(&mac);
  OK(mbedtls_poly1305_starts(&mac, in) ||
     mbedtls_poly1305_update(&mac, in, 99));
  FRESH(mbedtls_poly1305_finish(&mac, out));
  mbedtls_poly1305_free(&mac);
  FRESH(mbedtls_poly1305_mac(in, in, 99, out));
}

static void describe(const mbedtls_cipher_context_t *ctx) {
  const char *name = mbedtls_cipher_get_name(ctx);
  printf("%s: %d %d %d %u %d %d\n", name ? name : "-",
         mbedtls_cipher_get_type(ctx), mbedtls_cipher_get_cipher_mode(ctx),
         mbedtls_cipher_get_operation(ctx), mbedtls_cipher_get_block_size(ctx),
         mbedtls_cipher_get_iv_size(ctx), mbedtls_cipher_get_key_bitlen(ctx));
}

// After a failure, the plain library may leave anything in the length and the
// output. So it may past the length of a last block.
static void count(int result) {
  printf("%d %lx\n", result, result ? 0 : digest(out, olen));
  CHECK(is_untouched(out + 128, 99));
}

static void in_pieces(mbedtls_cipher_context_t *ctx, size_t iv_size) {
  SHOW(mbedtls_cipher_set_iv(ctx, in, iv_size));
  SHOW(mbedtls_cipher_reset(ctx) || mbedtls_cipher_update_ad(ctx, in, 3));
  describe(ctx);
  static const size_t sizes[] = {16, 0, 32, 5, 11, 8, 41};
  for (int i = 0; i < 14; i++) {
    clear();
    count(
        mbedtls_cipher_update(ctx, i < 7 ? in : out, sizes[i % 7], out, &olen));
  }
  clear();
  count(mbedtls_cipher_finish(ctx, out, &olen));
}

static void seal_and_open(mbedtls_cipher_context_t *ctx, int bits) {
  FRESH(mbedtls_cipher_write_tag(ctx, out, 16));
  FRESH(mbedtls_cipher_auth_encrypt_ext(ctx, in, 12, in, 5, in, 99, out, 114,
                                        &olen, 16));
  FRESH(mbedtls_cipher_auth_encrypt(ctx, in, 12, in, 5, in, 99, out, &olen,
                                    out + 99, 16));
  OK(mbedtls_cipher_setkey(ctx, in, bits, MBEDTLS_DECRYPT));
  OPEN(mbedtls_cipher_auth_decrypt(ctx, in, 12, in, 5, out, 99, to, &olen, tag,
                                   16));
  FRESH(mbedtls_cipher_auth_encrypt_ext(ctx, in, 12, in, 5, in, 99, out, 999,
                                        &olen, 16));
  OPEN(mbedtls_cipher_auth_decrypt_ext(ctx, in, 12, in, 5, out, 115, to, 99,
                                       &olen, 16));
  SHOW(mbedtls_cipher_check_tag(ctx, in, 16));
}

static void generic(const mbedtls_cipher_info_t *info, int padding) {
  printf("%s %u %d\n", info->name, info->iv_size, info->flags);
  CHECK(mbedtls_cipher_info_from_string(info->name) == info);
  int bits = info->key_bitlen;
  for (int id = 0; id <= MBEDTLS_CIPHER_ID_CHACHA20; id++)
    if (mbedtls_cipher_info_from_values(id, bits, info->mode) == info)
      SHOW(id);
  mbedtls_cipher_context_t ctx;
  mbedtls_cipher_init(&ctx);
  describe(&ctx);
  OK(mbedtls_cipher_setup(&ctx, info));
  SHOW(mbedtls_cipher_set_padding_mode(&ctx, padding));
  SHOW(mbedtls_cipher_setkey(&ctx, in, 40, MBEDTLS_DECRYPT));
  SHOW(mbedtls_cipher_set_iv(&ctx, in, 17));
  OK(mbedtls_cipher_setkey(&ctx, in, bits, MBEDTLS_DECRYPT));
  in_pieces(&ctx, 16);
  OK(mbedtls_cipher_setkey(&ctx, in, bits, MBEDTLS_ENCRYPT));
  in_pieces(&ctx, info->iv_size);
  if (info->iv_size == 12 && info->mode != MBEDTLS_MODE_STREAM)
    seal_and_open(&ctx, bits);
  else
    for (size_t size = 16; size < 99; size += 27) {
      OK(mbedtls_cipher_setkey(&ctx, in, bits, MBEDTLS_ENCRYPT));
      clear();
      count(
          mbedtls_cipher_crypt(&ctx, in, info->iv_size, in, size, out, &olen));
      OK(mbedtls_cipher_setkey(&ctx, in, bits, MBEDTLS_DECRYPT));
      count(mbedtls_cipher_crypt(&ctx, in, info->iv_size, out,
                                 size / 16 * 16 + 16, out, &olen));
    }
  mbedtls_cipher_free(&ctx);
  FRESH(mbedtls_cipher_update(&ctx, in, 16, out, &olen));
}

int main(void) {
  begin();
  for (unsigned bits = 128; bits <= 256; bits += 64)
    aes(bits);
  authenticated();
  chacha();
  for (const int *type = mbedtls_cipher_list(); *type; type++)
    generic(mbedtls_cipher_info_from_type(*type), MBEDTLS_PADDING_PKCS7);
  for (int padding = 1; padding <= MBEDTLS_PADDING_NONE; padding++)
    generic(mbedtls_cipher_info_from_string("AES-128-CBC"), padding);
  CHECK(!mbedtls_cipher_info_from_string("ARIA-128-CBC"));
  puts("finished");
  return 0;
}
