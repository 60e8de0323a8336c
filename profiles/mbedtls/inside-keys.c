/* SPDX-License-Identifier: MIT */
/*
 * In the compartment: keys. Each is a resident RSA or elliptic-curve context,
 * around which a pk context is made for the length of a call.
 */
#include "inside.h"
#ifdef __LATTICE_BOX__

void lbox_mbedtls_start_key(mbedtls_rsa_context *rsa, mbedtls_ecp_keypair *ec,
                            int padding, int hash) {
  if (rsa)
    mbedtls_rsa_init(rsa, padding, hash);
  else
    mbedtls_ecp_keypair_init(ec);
}

size_t lbox_mbedtls_key_size(const mbedtls_rsa_context *rsa,
                             const mbedtls_ecp_keypair *ec) {
  return rsa ? mbedtls_rsa_get_len(rsa) : ec->lbox_grp.lbox_pbits;
}

mbedtls_ecp_keypair *lbox_mbedtls_locate(mbedtls_ecp_keypair *ec) { return ec; }

mbedtls_ecp_group_id lbox_mbedtls_curve(const mbedtls_ecp_keypair *ec) {
  return ec->lbox_grp.lbox_id;
}

long lbox_mbedtls_parse(mbedtls_rsa_context *rsa, mbedtls_ecp_keypair *ec,
                        bool secret, BYTES(key), BYTES(password)) {
  mbedtls_pk_context parsed;
  mbedtls_pk_init(&parsed);
  int error = secret ? mbedtls_pk_parse_key(&parsed, PASS(key), PASS(password))
                     : mbedtls_pk_parse_public_key(&parsed, PASS(key));
  mbedtls_pk_type_t type = mbedtls_pk_get_type(&parsed);
  if (!error && type == MBEDTLS_PK_RSA) {
    *rsa = *mbedtls_pk_rsa(parsed);
    mbedtls_rsa_init(mbedtls_pk_rsa(parsed), MBEDTLS_RSA_PKCS_V15, 0);
  } else if (!error) {
    *ec = *mbedtls_pk_ec(parsed);
    mbedtls_ecp_keypair_init(mbedtls_pk_ec(parsed));
  }
  mbedtls_pk_free(&parsed);
  return outcome(error, type);
}

long lbox_mbedtls_write(size_t size, PK, bool secret, bool pem, byte *output) {
  if (pem) {
    int error = (secret ? mbedtls_pk_write_key_pem
                        : mbedtls_pk_write_pubkey_pem)(PK_ARG, output, size);
    return error ? error : (long)strlen((char *)output) + 1;
  }
  int length = (secret ? mbedtls_pk_write_key_der
                       : mbedtls_pk_write_pubkey_der)(PK_ARG, output, size);
  if (length > 0)
    memmove(output, output + size - length, length);
  return length;
}

long lbox_mbedtls_check_pair(PK, mbedtls_pk_type_t secret_type,
                             mbedtls_rsa_context *secret_rsa,
                             mbedtls_ecp_keypair *secret_ec) {
  return mbedtls_pk_check_pair(PK_ARG,
                               PK_OF(secret_type, secret_rsa, secret_ec));
}

#endif
