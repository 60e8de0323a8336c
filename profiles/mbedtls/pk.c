/* SPDX-License-Identifier: MIT */
/*
 * The generic key. Its context is the root's own, and points to a name for a
 * resident key. So it may be passed by value, as the header's mbedtls_pk_rsa
 * and mbedtls_pk_ec do.
 */
#include "glue.h"
#ifdef __LATTICE_BOX__

/*
 * A file that lacks <lbox/mbedtls.h> can still name a key's numbers. On this
 * side they must not pass for zero, so their limbs are the root's memory. The
 * library faults there, and the report shows this name.
 */
static mbedtls_mpi_uint include_lbox_mbedtls_h_in_each_file_that_uses_a_key;
const mbedtls_mpi lbox_mbedtls_trap = {
    1, 1, &include_lbox_mbedtls_h_in_each_file_that_uses_a_key};

struct mbedtls_pk_info_t {
  mbedtls_pk_type_t type;
  const char *name;
};

static const mbedtls_pk_info_t kinds[] = {{MBEDTLS_PK_RSA, "RSA"},
                                          {MBEDTLS_PK_ECKEY, "EC"},
                                          {MBEDTLS_PK_ECKEY_DH, "EC_DH"},
                                          {MBEDTLS_PK_ECDSA, "ECDSA"}};

const mbedtls_pk_info_t *mbedtls_pk_info_from_type(mbedtls_pk_type_t type) {
  for (size_t i = 0; i < COUNT(kinds); i++)
    if (kinds[i].type == type)
      return &kinds[i];
  return NULL;
}

mbedtls_pk_type_t mbedtls_pk_get_type(const mbedtls_pk_context *ctx) {
  return ctx && ctx->pk_info ? ctx->pk_info->type : MBEDTLS_PK_NONE;
}

const char *mbedtls_pk_get_name(const mbedtls_pk_context *ctx) {
  return ctx && ctx->pk_info ? ctx->pk_info->name : "invalid PK";
}

int mbedtls_pk_can_do(const mbedtls_pk_context *ctx, mbedtls_pk_type_t use) {
  bool exchange = use == MBEDTLS_PK_ECKEY || use == MBEDTLS_PK_ECKEY_DH;
  switch (mbedtls_pk_get_type(ctx)) {
  case MBEDTLS_PK_RSA:
    return use == MBEDTLS_PK_RSA || use == MBEDTLS_PK_RSASSA_PSS;
  case MBEDTLS_PK_ECKEY:
    return exchange || use == MBEDTLS_PK_ECDSA;
  case MBEDTLS_PK_ECKEY_DH:
    return exchange;
  case MBEDTLS_PK_ECDSA:
    return use == MBEDTLS_PK_ECDSA;
  default:
    return false;
  }
}

size_t mbedtls_pk_get_bitlen(const mbedtls_pk_context *ctx) {
  if (!mbedtls_pk_get_type(ctx))
    return 0;
  return rsa_of(ctx) ? 8 * rsa_of(ctx)->len
                     : lbox_mbedtls_ec_bits(ec_of(ctx), MBEDTLS_ECP_MAX_BITS);
}

size_t lbox_mbedtls_pk_room(const mbedtls_pk_context *ctx) {
  if (!mbedtls_pk_get_type(ctx))
    return REFUSED;
  return rsa_of(ctx) ? rsa_of(ctx)->len : lbox_mbedtls_ec_room(ec_of(ctx));
}

mbedtls_pk_context *lbox_mbedtls_fit_pk(mbedtls_pk_context *key, size_t size) {
  return lbox_mbedtls_pk_room(key) <= size ? key : NULL;
}

void mbedtls_pk_init(mbedtls_pk_context *ctx) { memset(ctx, 0, sizeof *ctx); }

void mbedtls_pk_free(mbedtls_pk_context *ctx) {
  if (!mbedtls_pk_get_type(ctx))
    return;
  if (rsa_of(ctx))
    mbedtls_rsa_free(rsa_of(ctx));
  else
    mbedtls_ecp_keypair_free(ec_of(ctx));
  free(ctx->pk_ctx);
  mbedtls_pk_init(ctx);
}

int mbedtls_pk_setup(mbedtls_pk_context *ctx, const mbedtls_pk_info_t *info) {
  if (!info || ctx->pk_info)
    return MBEDTLS_ERR_PK_BAD_INPUT_DATA;
  bool is_rsa = info->type == MBEDTLS_PK_RSA;
  ctx->pk_ctx = malloc(is_rsa ? sizeof(mbedtls_rsa_context)
                              : sizeof(mbedtls_ecp_keypair));
  if (!ctx->pk_ctx)
    return MBEDTLS_ERR_PK_ALLOC_FAILED;
  ctx->pk_info = info;
  if (is_rsa)
    mbedtls_rsa_init(ctx->pk_ctx, MBEDTLS_RSA_PKCS_V15, 0);
  else
    mbedtls_ecp_keypair_init(ctx->pk_ctx);
  return 0;
}

/* A key of each kind stands ready, since only the library can tell which. */
static int parse(mbedtls_pk_context *ctx, bool secret, const byte *key,
                 size_t key_size, const byte *password, size_t password_size) {
  if (ctx->pk_info)
    return MBEDTLS_ERR_PK_BAD_INPUT_DATA;
  mbedtls_pk_context rsa = {&kinds[0], malloc(sizeof(mbedtls_rsa_context))};
  mbedtls_pk_context ec = {&kinds[1], malloc(sizeof(mbedtls_ecp_keypair))};
  if (!rsa.pk_ctx || !ec.pk_ctx) {
    free(rsa.pk_ctx);
    free(ec.pk_ctx);
    return MBEDTLS_ERR_PK_ALLOC_FAILED;
  }
  lbox_mbedtls_blank_rsa(rsa.pk_ctx);
  lbox_mbedtls_blank_ec(ec.pk_ctx);
  long result = lbox_mbedtls_parse(rsa.pk_ctx, ec.pk_ctx, secret, PASS(key),
                                   PASS(password));
  int error = status(result);
  if (result == MBEDTLS_PK_RSA)
    error = lbox_mbedtls_settle_rsa(0, rsa.pk_ctx, key_size);
  else if (result == MBEDTLS_PK_ECKEY || result == MBEDTLS_PK_ECKEY_DH)
    ec.pk_info = mbedtls_pk_info_from_type(result);
  else if (!error)
    error = LBOX_MBEDTLS_FAULT;
  if (!error) {
    mbedtls_pk_context *found = result == MBEDTLS_PK_RSA ? &rsa : &ec;
    *ctx = *found;
    mbedtls_pk_init(found);
  }
  mbedtls_pk_free(&rsa);
  mbedtls_pk_free(&ec);
  return error;
}

int mbedtls_pk_parse_key(mbedtls_pk_context *ctx, const byte *key, size_t size,
                         const byte *password, size_t password_size) {
  return parse(ctx, true, key, size, PASS(password));
}

int mbedtls_pk_parse_public_key(mbedtls_pk_context *ctx, const byte *key,
                                size_t size) {
  return parse(ctx, false, key, size, NULL, 0);
}

static int write_pem(mbedtls_pk_context *ctx, bool secret, byte *output,
                     size_t size) {
  long length = lbox_mbedtls_write(size, PK_ARG, secret, true, output);
  if (length <= 0)
    return length ? status(length) : LBOX_MBEDTLS_FAULT;
  output[length - 1] = 0;
  return 0;
}

/* DER goes at the end of the buffer, and what is before it stays. */
static int write_der(mbedtls_pk_context *ctx, bool secret, byte *output,
                     size_t size) {
  size_t room = MIN(size, 8 * MBEDTLS_MPI_MAX_SIZE);
  byte *der = malloc(room + 1);
  if (!der)
    return MBEDTLS_ERR_PK_ALLOC_FAILED;
  long length = lbox_mbedtls_write(room, PK_ARG, secret, false, der);
  if (length > 0) {
    memcpy(output + size - length, der, length);
    mbedtls_platform_zeroize(der, length);
  }
  free(der);
  return length >= 0 ? (int)length : MIN(status(length), -1);
}

int mbedtls_pk_write_key_pem(mbedtls_pk_context *ctx, byte *output,
                             size_t size) {
  return write_pem(ctx, true, output, size);
}

int mbedtls_pk_write_pubkey_pem(mbedtls_pk_context *ctx, byte *output,
                                size_t size) {
  return write_pem(ctx, false, output, size);
}

int mbedtls_pk_write_key_der(mbedtls_pk_context *ctx, byte *output,
                             size_t size) {
  return write_der(ctx, true, output, size);
}

int mbedtls_pk_write_pubkey_der(mbedtls_pk_context *ctx, byte *output,
                                size_t size) {
  return write_der(ctx, false, output, size);
}

int mbedtls_pk_check_pair(const mbedtls_pk_context *ctx,
                          const mbedtls_pk_context *secret) {
  return status(lbox_mbedtls_check_pair(PK_ARG, mbedtls_pk_get_type(secret),
                                        rsa_of(secret), ec_of(secret)));
}

#endif
