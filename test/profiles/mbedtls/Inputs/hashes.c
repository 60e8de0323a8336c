// Hashes, random numbers and text.
#include "api.h"

#define HASH(name, ...)                                                        \
  do {                                                                         \
    mbedtls_##name##_context ctx, clone, assigned;                             \
    mbedtls_##name##_init(&ctx);                                               \
    OK(mbedtls_##name##_starts_ret(&ctx, ##__VA_ARGS__));                      \
    OK(mbedtls_##name##_update_ret(&ctx, in, 200));                            \
    mbedtls_##name##_clone(&clone, &ctx);                                      \
    assigned = ctx;                                                            \
    OK(mbedtls_##name##_update_ret(&ctx, NULL, 0));                            \
    FRESH(mbedtls_##name##_finish_ret(&ctx, out));                             \
    mbedtls_##name##_update(&clone, in, 7);                                    \
    FRESH(mbedtls_##name##_finish(&clone, out), 0);                            \
    FRESH(mbedtls_##name##_finish_ret(&assigned, out));                        \
    mbedtls_##name##_starts(&ctx, ##__VA_ARGS__);                              \
    FRESH(mbedtls_##name##_finish_ret(&ctx, out));                             \
    mbedtls_##name##_free(&ctx);                                               \
    FRESH(mbedtls_##name##_ret(in, 999, out, ##__VA_ARGS__));                  \
    AGAIN(mbedtls_##name(out, 99, out, ##__VA_ARGS__), 0);                     \
  } while (0)

static void digest_with(const mbedtls_md_info_t *md) {
  printf("%s %d %d\n", mbedtls_md_get_name(md), mbedtls_md_get_type(md),
         mbedtls_md_get_size(md));
  CHECK(mbedtls_md_info_from_string(mbedtls_md_get_name(md)) == md);
  mbedtls_md_context_t ctx, clone;
  mbedtls_md_init(&ctx);
  mbedtls_md_init(&clone);
  FRESH(mbedtls_md_finish(&ctx, out));
  OK(mbedtls_md_setup(&ctx, md, 1) || mbedtls_md_setup(&clone, md, 0));
  CHECK(ctx.md_info == md);
  OK(mbedtls_md_starts(&ctx) || mbedtls_md_update(&ctx, in, 333));
  OK(mbedtls_md_clone(&clone, &ctx));
  FRESH(mbedtls_md_finish(&clone, out));
  FRESH(mbedtls_md_hmac_finish(&clone, out));
  OK(mbedtls_md_hmac_starts(&ctx, in, 150) ||
     mbedtls_md_hmac_update(&ctx, in, 9));
  FRESH(mbedtls_md_hmac_finish(&ctx, out));
  OK(mbedtls_md_hmac_reset(&ctx));
  FRESH(mbedtls_md_hmac_finish(&ctx, out));
  FRESH(mbedtls_pkcs5_pbkdf2_hmac(&ctx, in, 8, in + 8, 16, 3, 70, out));
  mbedtls_md_free(&ctx);
  mbedtls_md_free(&clone);
  FRESH(mbedtls_md(md, in, 77, out));
  FRESH(mbedtls_md_hmac(md, in, 20, in, 77, out));
  FRESH(mbedtls_md_file(md, "text", out));
  FRESH(mbedtls_hkdf(md, NULL, 0, in, 32, in, 5, out, 100));
  FRESH(mbedtls_hkdf_extract(md, in, 9, in, 32, out));
  FRESH(mbedtls_hkdf_expand(md, in, 64, NULL, 0, out, 33));
  FRESH(mbedtls_hkdf_expand(md, in, 3, NULL, 0, out, 33));
}

static void hashes(void) {
  HASH(md5);
  HASH(ripemd160);
  HASH(sha1);
  for (int brief = 0; brief < 2; brief++) {
    HASH(sha256, brief);
    HASH(sha512, brief);
  }
  for (const int *type = mbedtls_md_list(); *type; type++)
    digest_with(mbedtls_md_info_from_type(*type));
  CHECK(mbedtls_md_info_from_string("SHA") == MD(SHA1) && !MD(MD2));
  CHECK(!mbedtls_md_info_from_string("sha256") && !mbedtls_md_get_size(NULL));
  FRESH(mbedtls_md(NULL, in, 1, out));
  FRESH(mbedtls_md_file(MD(MD5), "missing", out));
  FRESH(mbedtls_md_file(MD(MD5), ".", out));
}

#define DRBG(name, ...)                                                        \
  do {                                                                         \
    mbedtls_##name##_context ctx;                                              \
    struct counter source = {0};                                               \
    mbedtls_##name##_init(&ctx);                                               \
    mbedtls_##name##_set_entropy_len(&ctx, 40);                                \
    OK(mbedtls_##name##_seed(&ctx, ##__VA_ARGS__, count_out, &source, in, 9)); \
    FRESH(mbedtls_##name##_random(&ctx, out, 1024));                           \
    FRESH(mbedtls_##name##_random(&ctx, out, 1025));                           \
    OK(mbedtls_##name##_reseed(&ctx, in, 5));                                  \
    OK(mbedtls_##name##_update_ret(&ctx, in, 6));                              \
    FRESH(mbedtls_##name##_random_with_add(&ctx, out, 33, in, 7));             \
    mbedtls_##name##_set_reseed_interval(&ctx, 1);                             \
    FRESH(mbedtls_##name##_random(&ctx, out, 9));                              \
    SHOW(mbedtls_##name##_write_seed_file(&ctx, "seed"));                      \
    SHOW(mbedtls_##name##_update_seed_file(&ctx, "seed"));                     \
    SHOW(mbedtls_##name##_update_seed_file(&ctx, "text"));                     \
    SHOW(mbedtls_##name##_update_seed_file(&ctx, "missing"));                  \
    FRESH(mbedtls_md_file(MD(MD5), "seed", out));                              \
    mbedtls_##name##_set_prediction_resistance(&ctx, 1);                       \
    source.error = 1;                                                          \
    FRESH(mbedtls_##name##_random(&ctx, out, 9));                              \
    source.error = 0;                                                          \
    mbedtls_##name##_free(&ctx);                                               \
    OK(mbedtls_##name##_seed(&ctx, ##__VA_ARGS__, count_out, &source, NULL,    \
                             0));                                              \
    FRESH(mbedtls_##name##_random(&ctx, out, 9) +                              \
          mbedtls_##name##_random(&ctx, out, 9));                              \
    mbedtls_##name##_free(&ctx);                                               \
    SHOW(source.calls);                                                        \
  } while (0)

static int poll_counter(void *data, byte *output, size_t size, size_t *filled) {
  return count_out(data, output, *filled = size / 2);
}

static void randomness(void) {
  DRBG(ctr_drbg);
  DRBG(hmac_drbg, MD(SHA256));

  // One DRBG seeds another.
  mbedtls_hmac_drbg_context first;
  mbedtls_ctr_drbg_context second;
  mbedtls_hmac_drbg_init(&first);
  mbedtls_ctr_drbg_init(&second);
  OK(mbedtls_hmac_drbg_seed_buf(&first, MD(SHA1), in, 40));
  OK(mbedtls_ctr_drbg_set_nonce_len(&second, 8));
  OK(mbedtls_ctr_drbg_seed(&second, mbedtls_hmac_drbg_random, &first, NULL, 0));
  FRESH(mbedtls_ctr_drbg_random(&second, out, 99));
  mbedtls_hmac_drbg_free(&first);
  mbedtls_ctr_drbg_free(&second);

  mbedtls_entropy_context entropy;
  struct counter source = {0};
  mbedtls_entropy_init(&entropy);
  OK(mbedtls_entropy_func(&entropy, out, 64) ||
     mbedtls_entropy_func(&entropy, out + 64, 64));
  CHECK(memcmp(out, out + 64, 64) != 0);
  FRESH(mbedtls_entropy_func(&entropy, out, 65));
  OK(mbedtls_ctr_drbg_seed(&second, mbedtls_entropy_func, &entropy, NULL, 0));
  OK(mbedtls_entropy_add_source(&entropy, poll_counter, &source, 200, 1));
  OK(mbedtls_entropy_gather(&entropy) ||
     mbedtls_entropy_update_manual(&entropy, in, 9));
  OK(mbedtls_ctr_drbg_reseed(&second, NULL, 0));
  SHOW(source.calls);
  source.error = 5;
  FRESH(mbedtls_entropy_func(&entropy, out, 9));
  SHOW(mbedtls_ctr_drbg_reseed(&second, NULL, 0));
  int added = 0;
  while (!mbedtls_entropy_add_source(&entropy, poll_counter, &source, 1, 0))
    added++;
  SHOW(added);
  mbedtls_ctr_drbg_free(&second);
  mbedtls_entropy_free(&entropy);
}

static void text(void) {
  for (size_t size = 0; size < 5; size++) {
    FRESH(mbedtls_base64_encode(NULL, 0, &olen, in, size));
    FRESH(mbedtls_base64_encode(out, 4, &olen, in, size));
    FRESH(mbedtls_base64_encode(out, sizeof out, &olen, in, size));
    size_t length = olen;
    AGAIN(mbedtls_base64_decode(NULL, 0, &olen, out, length));
    AGAIN(mbedtls_base64_decode(out, size, &olen, out, length));
  }
  FRESH(mbedtls_base64_decode(out, 99, &olen, (const byte *)"a*==", 4));

  char message[200];
  for (size_t size = 1; size < sizeof message; size *= 11) {
    mbedtls_strerror(MBEDTLS_ERR_PK_INVALID_PUBKEY +
                         MBEDTLS_ERR_ASN1_OUT_OF_DATA,
                     message, size);
    puts(message);
  }
  puts(mbedtls_high_level_strerr(MBEDTLS_ERR_RSA_VERIFY_FAILED));
  puts(mbedtls_low_level_strerr(MBEDTLS_ERR_GCM_AUTH_FAILED));
  CHECK(!mbedtls_low_level_strerr(0));
  FRESH(mbedtls_version_get_string((char *)out), mbedtls_version_get_number());
  FRESH(mbedtls_version_get_string_full((char *)out), 0);
  SHOW(mbedtls_version_check_feature("MBEDTLS_AES_C") +
       2 * mbedtls_version_check_feature("?"));
  CHECK(!mbedtls_ct_memcmp(in, in, 99) && mbedtls_ct_memcmp(in, in + 1, 99));
  FRESH(mbedtls_platform_zeroize(out, 7), 0);
}

int main(void) {
  begin();
  hashes();
  randomness();
  text();
  puts("finished");
  return 0;
}
