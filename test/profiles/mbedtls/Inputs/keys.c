// Keys and signatures. Every generator is seeded, so the results compare.
#include "api.h"

static struct counter counter;
static mbedtls_ctr_drbg_context ctr;
static mbedtls_hmac_drbg_context hmac;
#define OWN count_out, &counter
#define CTR mbedtls_ctr_drbg_random, &ctr
#define HMAC mbedtls_hmac_drbg_random, &hmac
#define SHA256 MBEDTLS_MD_SHA256

static byte saved[sizeof out];
static size_t saved_size;

static void save(void) {
  memcpy(saved, out, sizeof out);
  saved_size = olen;
}

static void describe(mbedtls_pk_context key) {
  printf("%s %d, %zu bits, %zu bytes, %d%d, does ", mbedtls_pk_get_name(&key),
         mbedtls_pk_get_type(&key), mbedtls_pk_get_bitlen(&key),
         mbedtls_pk_get_len(&key), !!mbedtls_pk_rsa(key), !!mbedtls_pk_ec(key));
  for (int type = 0; type <= MBEDTLS_PK_OPAQUE; type++)
    printf("%d", mbedtls_pk_can_do(&key, type));
  puts("");
}

static void use_key(mbedtls_pk_context *key) {
  describe(*key);
  mbedtls_pk_context other;
  mbedtls_pk_init(&other);
  PREFIX(strlen((char *)out), mbedtls_pk_write_key_pem(key, out, sizeof out));
  OK(mbedtls_pk_parse_key(&other, out, strlen((char *)out) + 1, NULL, 0));
  mbedtls_pk_free(&other);
  PREFIX(0, mbedtls_pk_write_key_pem(key, out, 50));
  FRESH(mbedtls_pk_write_key_der(key, out, sizeof out));
  PREFIX(0, mbedtls_pk_write_key_der(key, out, 50));
  FRESH(mbedtls_pk_write_pubkey_der(key, out, 999));
  PREFIX(strlen((char *)out), mbedtls_pk_write_pubkey_pem(key, out, 999));
  OK(mbedtls_pk_parse_public_key(&other, out, strlen((char *)out) + 1));
  OK(mbedtls_pk_check_pair(&other, key));

  FRESH(mbedtls_pk_sign(key, SHA256, in, 0, out, &olen, CTR));
  OK(mbedtls_pk_verify(&other, SHA256, in, 32, out, olen));
  SHOW(mbedtls_pk_verify(&other, SHA256, in + 1, 0, out, olen));
  SHOW(mbedtls_pk_verify(&other, SHA256, in, 0, out, olen + 1));
  SHOW(mbedtls_pk_verify_ext(MBEDTLS_PK_ECDSA, NULL, &other, SHA256, in, 32,
                             out, olen));
  FRESH(mbedtls_pk_sign(key, SHA256, in, 31, out, &olen, NULL, NULL));
  FRESH(mbedtls_pk_encrypt(&other, in, 9, out, &olen, sizeof out, HMAC));
  save();
  FRESH(mbedtls_pk_decrypt(key, saved, saved_size, out, &olen, 9, OWN));
  mbedtls_pk_free(&other);
  mbedtls_pk_free(key);
  describe(*key);
}

static void generic(void) {
  mbedtls_pk_context key;
  mbedtls_pk_init(&key);
  FRESH(mbedtls_pk_sign(&key, SHA256, in, 0, out, &olen, CTR));
  SHOW(mbedtls_pk_parse_key(&key, in, 999, NULL, 0));
  SHOW(mbedtls_pk_parse_keyfile(&key, "missing", NULL));
  SHOW(mbedtls_pk_parse_keyfile(&key, "keys/rsa_pkcs1_1024_aes128.pem",
                                "wrong"));
  OK(mbedtls_pk_parse_keyfile(&key, "keys/rsa_pkcs1_1024_aes128.pem",
                              "testkey"));
  use_key(&key);
  OK(mbedtls_pk_parse_keyfile(&key, "keys/ec_prv.sec1.der", NULL));
  use_key(&key);
  OK(mbedtls_pk_parse_public_keyfile(&key, "keys/ec_521_pub.pem"));
  describe(key);
  SHOW(LBOX_MBEDTLS_CURVE(mbedtls_pk_ec(key)));
  mbedtls_pk_free(&key);

  OK(mbedtls_pk_setup(&key, mbedtls_pk_info_from_type(MBEDTLS_PK_RSA)));
  SHOW(mbedtls_pk_setup(&key, mbedtls_pk_info_from_type(MBEDTLS_PK_RSA)));
  OK(mbedtls_rsa_gen_key(mbedtls_pk_rsa(key), CTR, 512, 65537));
  mbedtls_rsa_set_padding(mbedtls_pk_rsa(key), MBEDTLS_RSA_PKCS_V21,
                          MBEDTLS_MD_SHA1);
  FRESH(mbedtls_pk_sign(&key, MBEDTLS_MD_SHA1, in, 20, out, &olen, OWN));
  mbedtls_pk_rsassa_pss_options options = {MBEDTLS_MD_SHA1, 20};
  OK(mbedtls_pk_verify_ext(MBEDTLS_PK_RSASSA_PSS, &options, &key,
                           MBEDTLS_MD_SHA1, in, 0, out, olen));
  mbedtls_rsa_set_padding(mbedtls_pk_rsa(key), MBEDTLS_RSA_PKCS_V15, 0);
  use_key(&key);

  for (int type = MBEDTLS_PK_ECKEY; type <= MBEDTLS_PK_ECDSA; type++) {
    OK(mbedtls_pk_setup(&key, mbedtls_pk_info_from_type(type)));
    describe(key);
    OK(mbedtls_ecp_gen_key(type == MBEDTLS_PK_ECKEY_DH
                               ? MBEDTLS_ECP_DP_CURVE25519
                               : MBEDTLS_ECP_DP_SECP224K1,
                           mbedtls_pk_ec(key), OWN));
    describe(key);
    FRESH(mbedtls_pk_sign(&key, SHA256, in, 32, out, &olen, OWN));
    mbedtls_pk_free(&key);
  }
}

#define PRIVATE &rsa, CTR, MBEDTLS_RSA_PRIVATE
#define PUBLIC &copy, OWN, MBEDTLS_RSA_PUBLIC
// The functions are macros too, so the arguments are expanded beforehand.
#define RSA(name, ...) mbedtls_rsa_##name(__VA_ARGS__)

static void rsa_schemes(mbedtls_rsa_context *from) {
  mbedtls_rsa_context rsa, copy;
  mbedtls_rsa_init(&rsa, MBEDTLS_RSA_PKCS_V15, 0);
  mbedtls_rsa_init(&copy, MBEDTLS_RSA_PKCS_V15, 0);
  OK(mbedtls_rsa_copy(&rsa, from) || mbedtls_rsa_copy(&copy, from));
  FRESH(mbedtls_rsa_public(&copy, in, out));
  AGAIN(RSA(private, &rsa, HMAC, out, out));
  FRESH(RSA(pkcs1_sign, PRIVATE, SHA256, 0, in, out));
  OK(RSA(pkcs1_verify, PUBLIC, SHA256, 999999, in, out));
  FRESH(RSA(rsassa_pkcs1_v15_sign, PRIVATE, MBEDTLS_MD_NONE, 9, in, out));
  OK(RSA(rsassa_pkcs1_v15_verify, PUBLIC, MBEDTLS_MD_NONE, 9, in, out));
  FRESH(RSA(pkcs1_encrypt, PUBLIC, 9, in, out));
  save();
  FRESH(RSA(rsaes_pkcs1_v15_decrypt, PRIVATE, &olen, saved, out, 9));
  FRESH(RSA(rsaes_pkcs1_v15_encrypt, PUBLIC, 20, in, out));
  save();
  PREFIX(olen, RSA(pkcs1_decrypt, PRIVATE, &olen, saved, out, 999));

  mbedtls_rsa_set_padding(&rsa, MBEDTLS_RSA_PKCS_V21, SHA256);
  mbedtls_rsa_set_padding(&copy, MBEDTLS_RSA_PKCS_V21, SHA256);
  FRESH(RSA(rsassa_pss_sign, PRIVATE, SHA256, 32, in, out));
  OK(RSA(rsassa_pss_verify, PUBLIC, SHA256, 32, in, out));
  FRESH(RSA(rsassa_pss_sign_ext, &rsa, OWN, SHA256, 32, in, 5, out));
  OK(RSA(rsassa_pss_verify_ext, PUBLIC, SHA256, 32, in, SHA256, 5, out));
  FRESH(RSA(rsaes_oaep_encrypt, PUBLIC, in, 3, 20, in, out));
  save();
  FRESH(RSA(rsaes_oaep_decrypt, PRIVATE, in, 3, &olen, saved, out, 999));
  FRESH(RSA(rsaes_oaep_decrypt, PRIVATE, in, 4, &olen, saved, out, 999));
  mbedtls_rsa_free(&rsa);
  mbedtls_rsa_free(&copy);
}

static void rsa_numbers(void) {
  mbedtls_pk_context key;
  mbedtls_pk_init(&key);
  OK(mbedtls_pk_parse_keyfile(&key, "keys/rsa_pkcs1_1024_clear.pem", NULL));
  mbedtls_rsa_context *parsed = mbedtls_pk_rsa(key), rsa, public_key;
  mbedtls_mpi x[5];
  for (int i = 0; i < 5; i++)
    mbedtls_mpi_init(&x[i]);
  OK(mbedtls_rsa_export(parsed, NULL, &x[0], &x[1], NULL, &x[2]));
  mbedtls_rsa_init(&rsa, MBEDTLS_RSA_PKCS_V15, 0);
  OK(mbedtls_rsa_import(&rsa, NULL, &x[0], &x[1], NULL, &x[2]));
  SHOW(rsa.len);
  OK(mbedtls_rsa_complete(&rsa) || mbedtls_rsa_check_privkey(&rsa));
  SHOW(mbedtls_rsa_get_len(&rsa));
  FRESH(mbedtls_rsa_export_raw(&rsa, out, 130, NULL, 0, NULL, 0, out + 200, 128,
                               out + 400, 4));
  mbedtls_rsa_init(&public_key, MBEDTLS_RSA_PKCS_V15, 0);
  OK(mbedtls_rsa_import_raw(&public_key, out, 130, NULL, 0, NULL, 0, NULL, 0,
                            out + 400, 4));
  OK(mbedtls_rsa_check_pubkey(&public_key) ||
     mbedtls_rsa_check_pub_priv(&public_key, &rsa));
  SHOW(public_key.len);
  OK(mbedtls_rsa_export_crt(&rsa, &x[3], &x[4], NULL));
  rsa_schemes(&rsa);
  mbedtls_rsa_free(&rsa);
  mbedtls_rsa_free(&public_key);
  mbedtls_pk_free(&key);

  OK(mbedtls_mpi_write_file("DP = ", &x[3], 16, NULL));
  OK(mbedtls_mpi_write_file(NULL, &x[2], 10, stdout));
  FRESH(mbedtls_mpi_write_string(&x[4], 10, (char *)out, 9, &olen));
  PREFIX(olen, mbedtls_mpi_write_string(&x[4], 10, (char *)out, 999, &olen));
  OK(mbedtls_mpi_read_string(&x[0], 10, (char *)out));
  OK(mbedtls_mpi_cmp_mpi(&x[0], &x[4]));
  OK(mbedtls_mpi_read_binary(&x[0], in, 30) || mbedtls_mpi_copy(&x[1], &x[0]));
  FRESH(mbedtls_mpi_write_binary_le(&x[1], out, 40));
  OK(mbedtls_mpi_read_binary_le(&x[0], in, 30));
  FRESH(mbedtls_mpi_write_binary(&x[0], out, 40));
  SHOW(mbedtls_mpi_bitlen(&x[0]) * 1000 + mbedtls_mpi_size(&x[0]));
  OK(mbedtls_mpi_lset(&x[0], -7) || mbedtls_mpi_cmp_int(&x[0], -7));
  for (int i = 0; i < 5; i++)
    mbedtls_mpi_free(&x[i]);
}

#define PART LBOX_MBEDTLS_PART
#define CURVE MBEDTLS_ECP_DP_SECP192R1

static void ecdsa(void) {
  for (const mbedtls_ecp_curve_info *c = mbedtls_ecp_curve_list(); c->name;
       c++) {
    printf("%s %d %d %d %d\n", c->name, c->grp_id, c->tls_id, c->bit_size,
           mbedtls_ecdsa_can_do(c->grp_id));
    CHECK(mbedtls_ecp_curve_info_from_name(c->name) == c &&
          mbedtls_ecp_curve_info_from_grp_id(c->grp_id) == c &&
          mbedtls_ecp_curve_info_from_tls_id(c->tls_id) == c);
  }
  mbedtls_ecdsa_context signer, checker;
  mbedtls_ecp_keypair pair;
  mbedtls_ecdsa_init(&signer);
  mbedtls_ecdsa_init(&checker);
  mbedtls_ecp_keypair_init(&pair);
  // An application's generator may fail with any number.
  counter.error = 7;
  SHOW(mbedtls_ecdsa_genkey(&signer, CURVE, OWN));
  counter.error = 0;
  OK(mbedtls_ecdsa_genkey(&signer, CURVE, CTR));
  FRESH(mbedtls_ecp_write_key(&signer, out, 24));
  OK(mbedtls_ecp_read_key(CURVE, &pair, out, 24));
  OK(mbedtls_ecp_copy(PART(&pair, Q), PART(&signer, Q)));
  OK(mbedtls_ecp_check_pub_priv(&signer, &pair));
  OK(mbedtls_ecdsa_from_keypair(&signer, &pair));
  FRESH(mbedtls_ecp_point_write_binary(PART(&signer, grp), PART(&signer, Q),
                                       MBEDTLS_ECP_PF_UNCOMPRESSED, &olen, out,
                                       99));
  OK(mbedtls_ecp_group_copy(PART(&checker, grp), PART(&signer, grp)));
  OK(mbedtls_ecp_point_read_binary(PART(&checker, grp), PART(&checker, Q), out,
                                   olen));
  FRESH(
      mbedtls_ecdsa_write_signature(&signer, SHA256, in, 32, out, &olen, HMAC));
  OK(mbedtls_ecdsa_read_signature(&checker, in, 32, out, olen));
  SHOW(mbedtls_ecdsa_read_signature(&checker, in + 1, 32, out, olen));
  counter.error = 7;
  FRESH(
      mbedtls_ecdsa_write_signature(&signer, SHA256, in, 32, out, &olen, OWN));
  counter.error = 0;

  mbedtls_ecp_group group;
  mbedtls_ecp_point point;
  mbedtls_mpi d, r, s;
  mbedtls_ecp_group_init(&group);
  mbedtls_ecp_point_init(&point);
  mbedtls_mpi_init(&d), mbedtls_mpi_init(&r), mbedtls_mpi_init(&s);
  OK(mbedtls_ecp_group_load(&group, CURVE));
  OK(mbedtls_ecp_gen_keypair(&group, &d, &point, OWN));
  OK(mbedtls_ecp_check_privkey(&group, &d) ||
     mbedtls_ecp_check_pubkey(&group, &point));
  SHOW(mbedtls_ecp_point_cmp(&point, PART(&signer, Q)));
  OK(mbedtls_ecdsa_sign(&group, &r, &s, &d, in, 20, CTR));
  OK(mbedtls_ecdsa_verify(&group, in, 20, &point, &r, &s));
  OK(mbedtls_ecdsa_sign_det_ext(&group, &r, &s, PART(&signer, d), in, 32,
                                SHA256, OWN));
  mbedtls_mpi moved = s;
  FRESH(mbedtls_mpi_write_binary(&moved, out, 24));
  FRESH(mbedtls_mpi_write_binary(&point.X, out, 24));
  FRESH(mbedtls_mpi_write_binary(&PART(&signer, Q)->Y, out, 24));
  mbedtls_mpi_free(&d), mbedtls_mpi_free(&r), mbedtls_mpi_free(&s);
  mbedtls_ecp_point_free(&point);
  mbedtls_ecp_group_free(&group);
  mbedtls_ecp_keypair_free(&pair);
  mbedtls_ecdsa_free(&signer);
  mbedtls_ecdsa_free(&checker);
}

int main(void) {
  begin();
  mbedtls_ctr_drbg_init(&ctr);
  mbedtls_hmac_drbg_init(&hmac);
  OK(mbedtls_ctr_drbg_seed(&ctr, OWN, NULL, 0));
  OK(mbedtls_hmac_drbg_seed(&hmac, MD(SHA1), OWN, NULL, 0));
  // So the library has to reseed in the middle of other calls.
  mbedtls_ctr_drbg_set_reseed_interval(&ctr, 3);
  generic();
  rsa_numbers();
  ecdsa();
  SHOW(counter.calls);
  puts("finished");
  return 0;
}
