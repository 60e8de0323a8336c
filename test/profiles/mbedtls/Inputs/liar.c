// A compartment that is wholly hostile: the real glue, but for these entries.
// LINT-FLAGS: -I%src/profiles/mbedtls
#include "inside.h"

#ifdef __LATTICE_BOX__
#pragma clang diagnostic ignored "-Wunused-parameter"

// What it answers, and what it does with a generator's handle.
long answer;
int trick;
static struct generator *kept;

static long flood(byte *output, size_t size) {
  memset(output, 'x', size);
  return answer;
}

long lbox_mbedtls_md(size_t size, MD, BYTES(input), byte *output) {
  return flood(output, size);
}

long lbox_mbedtls_sha512_update_ret(size_t size, mbedtls_sha512_context *ctx,
                                    BYTES(input)) {
  ctx->is384 = 0;
  return 0;
}

long lbox_mbedtls_cipher_update(size_t size, mbedtls_cipher_context_t *ctx,
                                BYTES(input), byte *output, size_t *olen) {
  *olen = 9999;
  return flood(output, size);
}

long lbox_mbedtls_cipher_finish(size_t size, mbedtls_cipher_context_t *ctx,
                                byte *output, size_t *olen) {
  return flood(output, 16);
}

long lbox_mbedtls_base64_encode(size_t size, byte *output, size_t *olen,
                                BYTES(input)) {
  return flood(output, size);
}

long lbox_mbedtls_describe(size_t size, char *text, int error) {
  return flood((byte *)text, size);
}

size_t lbox_mbedtls_key_size(const mbedtls_rsa_context *rsa,
                             const mbedtls_ecp_keypair *ec) {
  return answer;
}

long lbox_mbedtls_parse(mbedtls_rsa_context *rsa, mbedtls_ecp_keypair *ec,
                        bool secret, BYTES(key), BYTES(password)) {
  return trick;
}

long lbox_mbedtls_write(size_t size, PK, bool secret, bool pem, byte *output) {
  return flood(output, size);
}

long lbox_mbedtls_pk_sign(size_t size, PK, mbedtls_md_type_t md, IMPLIED,
                          size_t length, byte *signature, size_t *olen, RNG) {
  return flood(signature, size);
}

long lbox_mbedtls_reseed(RNG, BYTES(extra)) {
  byte output[MBEDTLS_ENTROPY_MAX_GATHER];
  size_t filled;
  struct generator *earlier = kept;
  kept = own;
  if (trick < 0)
    return lbox_mbedtls_draw(earlier, output, 1);
  return lbox_mbedtls_poll(own, trick, output, sizeof output, &filled);
}
#endif
