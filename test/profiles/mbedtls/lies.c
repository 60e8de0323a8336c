// Whatever the compartment answers, the glue stays within the application's
// buffers, reports no more than they hold, and calls only what it should.
//
// The honest entries are renamed, so that those of the liar take their places.
// RUN: %{fresh} && cp %{profiles}/mbedtls/* .
// RUN: %{cc} -DLBOX_RECOVER -I. -flattice-box=mbedtls -c %S/Inputs/liar.c
// RUN: renames=$(grep -o '^[a-z_]* lbox_mbedtls_[a-z0-9_]*' %S/Inputs/liar.c \
// RUN:   | sed 's/.* \(.*\)/-D\1=honest_\1/')
// RUN: %{cc} -DLBOX_RECOVER -flattice-box -O0 -c $renames inside*.c && rm inside*.c
// RUN: %{cc} -DLBOX_RECOVER -flattice-box -O0 %s *.c *.o %{library} -o test
// RUN: lbox-run ./test

#include "Inputs/api.h"

LBOX_COMPARTMENT("mbedtls") extern long answer;
LBOX_COMPARTMENT("mbedtls") extern int trick;

#define FAULT MBEDTLS_ERR_ERROR_CORRUPTION_DETECTED

static void tell(long what) {
  clear();
  answer = what;
}

// The call failed by a fault, and wrote nothing.
static void expect_fault(int result) {
  lbox_t box = lbox_find("mbedtls");
  CHECK(result == FAULT && !olen && is_untouched(out, sizeof out));
  CHECK(lbox_is_faulted(box) && !lbox_reset(box));
}

static void hashes(void) {
  tell(20);
  CHECK(!mbedtls_md(MD(SHA1), in, 1, out) && out[19] == 'x' &&
        is_untouched(out + 20, 99));
  tell(21);
  expect_fault(mbedtls_md(MD(SHA1), in, 1, out));
  // An error whose low half is 0 is still one.
  tell(-(1L << 40));
  CHECK(mbedtls_md(MD(SHA1), in, 1, out) == FAULT);

  mbedtls_sha512_context ctx;
  OK(mbedtls_sha512_starts_ret(&ctx, 1) ||
     mbedtls_sha512_update_ret(&ctx, in, 1));
  OK(mbedtls_sha512_finish_ret(&ctx, out));
  CHECK(is_untouched(out + 48, 99));
}

static void ciphers(void) {
  mbedtls_cipher_context_t ctx;
  mbedtls_cipher_init(&ctx);
  OK(mbedtls_cipher_setup(&ctx,
                          mbedtls_cipher_info_from_string("AES-128-CTR")));
  tell(1);
  CHECK(mbedtls_cipher_finish(&ctx, out, &olen) == FAULT && !olen &&
        is_untouched(out, 99));
  tell(5);
  CHECK(!mbedtls_cipher_update(&ctx, in, 5, out, &olen) && olen == 5);
  tell(-1);
  CHECK(mbedtls_cipher_update(&ctx, in, 5, out, &olen) == -1 && !olen);
  tell(6);
  expect_fault(mbedtls_cipher_update(&ctx, in, 5, out, &olen));
}

static void text(void) {
  tell(5);
  CHECK(mbedtls_base64_encode(out, 5, &olen, in, 3) == FAULT &&
        is_untouched(out + 5, 99));
  tell(9);
  mbedtls_strerror(-1, (char *)out, 9);
  CHECK(strlen((char *)out) == 8 && is_untouched(out + 9, 99));
}

static void keys(void) {
  mbedtls_pk_context key;
  mbedtls_pk_init(&key);
  trick = MBEDTLS_PK_RSA_ALT;
  CHECK(mbedtls_pk_parse_key(&key, in, 999, NULL, 0) == FAULT && !key.pk_ctx);
  trick = MBEDTLS_PK_RSA;
  tell(1000);
  CHECK(mbedtls_pk_parse_key(&key, in, 999, NULL, 0) && !key.pk_ctx);
  tell(256);
  OK(mbedtls_pk_parse_key(&key, in, 999, NULL, 0));

  // The program expected a smaller key.
  static byte small[72];
  CHECK(mbedtls_pk_sign(&key, MBEDTLS_MD_SHA1, in, 0, small, &olen, NULL,
                        NULL) == MBEDTLS_ERR_PK_BAD_INPUT_DATA);
  CHECK(mbedtls_rsa_pkcs1_verify(mbedtls_pk_rsa(key), NULL, NULL, 0,
                                 MBEDTLS_MD_SHA1, 0, in,
                                 small) == MBEDTLS_ERR_PK_BAD_INPUT_DATA);
  CHECK(
      !mbedtls_pk_sign(&key, MBEDTLS_MD_SHA1, in, 0, out, &olen, NULL, NULL) &&
      olen == 256);
  tell(50);
  CHECK(!mbedtls_pk_write_key_pem(&key, out, 50) && strlen((char *)out) == 49);
  tell(-(1L << 32) + 9999);
  CHECK(mbedtls_pk_write_key_der(&key, out, 50) < 0);
  // A key does not grow once the program may have asked for its size.
  tell(257);
  CHECK(mbedtls_pk_get_len(&key) == 256);
  expect_fault(
      mbedtls_pk_sign(&key, MBEDTLS_MD_SHA1, in, 0, out, &olen, NULL, NULL));
}

static int poll_counter(void *data, byte *output, size_t size, size_t *filled) {
  return count_out(data, output, *filled = size);
}

static void generators(void) {
  struct counter counter = {0};
  mbedtls_entropy_context entropy;
  mbedtls_ctr_drbg_context drbg;
  mbedtls_entropy_init(&entropy);
  mbedtls_ctr_drbg_init(&drbg);
  OK(mbedtls_entropy_add_source(&entropy, poll_counter, &counter, 1, 1));
  OK(mbedtls_ctr_drbg_seed(&drbg, mbedtls_entropy_func, &entropy, NULL, 0));
  counter.calls = trick = 0;
  CHECK(!mbedtls_ctr_drbg_reseed(&drbg, NULL, 0) && counter.calls == 1);
  trick = 1;
  CHECK(mbedtls_ctr_drbg_reseed(&drbg, NULL, 0) && counter.calls == 1);

  // A generator does not pass for an entropy context, or outlast its call.
  mbedtls_ctr_drbg_init(&drbg);
  OK(mbedtls_ctr_drbg_seed(&drbg, count_out, &counter, NULL, 0));
  counter.calls = trick = 0;
  CHECK(mbedtls_ctr_drbg_reseed(&drbg, NULL, 0) && !counter.calls);
  trick = -1;
  clear();
  expect_fault(mbedtls_ctr_drbg_reseed(&drbg, NULL, 0));
  CHECK(!counter.calls);
}

int main(void) {
  hashes();
  ciphers();
  text();
  keys();
  generators();
  return 0;
}
