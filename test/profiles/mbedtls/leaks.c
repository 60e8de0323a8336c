// Contexts leave nothing behind on either side, on any thread.
//
// RUN: %{fresh} && %{cc} %s %{in-box} -o test && lbox-run ./test %{keys}/ec_256_pub.pem

#include "Inputs/api.h"
#include <pthread.h>

static byte der[200];
static int der_size;

struct contexts {
  mbedtls_md_context_t md;
  mbedtls_cipher_context_t cipher;
  mbedtls_gcm_context gcm;
  mbedtls_ctr_drbg_context drbg;
  mbedtls_entropy_context entropy;
  mbedtls_pk_context pk;
};

static void use(struct contexts *c) {
  byte output[64];
  struct counter counter = {0};
  mbedtls_md_init(&c->md);
  OK(mbedtls_md_setup(&c->md, MD(SHA256), 1));
  mbedtls_md_free(&c->md);
  mbedtls_cipher_init(&c->cipher);
  OK(mbedtls_cipher_setup(&c->cipher,
                          mbedtls_cipher_info_from_string("CHACHA20")));
  mbedtls_cipher_free(&c->cipher);
  mbedtls_gcm_init(&c->gcm);
  OK(mbedtls_gcm_setkey(&c->gcm, MBEDTLS_CIPHER_ID_AES, in, 128));
  mbedtls_gcm_free(&c->gcm);
  mbedtls_entropy_init(&c->entropy);
  mbedtls_entropy_free(&c->entropy);
  mbedtls_ctr_drbg_init(&c->drbg);
  OK(mbedtls_ctr_drbg_seed(&c->drbg, count_out, &counter, NULL, 0));
  OK(mbedtls_ctr_drbg_random(&c->drbg, output, sizeof output));
  CHECK(counter.calls == 1);
  mbedtls_ctr_drbg_free(&c->drbg);
  mbedtls_pk_init(&c->pk);
  CHECK(mbedtls_pk_parse_public_key(&c->pk, in, 99));
  OK(mbedtls_pk_parse_public_key(&c->pk, der + sizeof der - der_size,
                                 der_size));
  mbedtls_pk_free(&c->pk);
}

// Each round has its contexts at addresses that none has had before.
enum { WARM = 100, ROUNDS = 1000 };
static struct share {
  int next, end;
  _Alignas(8) char room[sizeof(struct contexts) + 8 * (WARM + ROUNDS)];
} shares[2];

static void *repeat(void *opaque) {
  struct share *share = opaque;
  for (; share->next < share->end; share->next++)
    use((struct contexts *)(share->room + 8 * share->next));
  return NULL;
}

static void on_two_threads(int count) {
  pthread_t thread;
  shares[0].end = shares[1].end += count;
  OK(pthread_create(&thread, NULL, repeat, &shares[0]));
  repeat(&shares[1]);
  OK(pthread_join(thread, NULL));
}

int main(int argc, char **argv) {
  mbedtls_pk_context key;
  mbedtls_pk_init(&key);
  OK(mbedtls_pk_parse_public_keyfile(&key, argv[argc - 1]));
  der_size = mbedtls_pk_write_pubkey_der(&key, der, sizeof der);
  // The library makes its AES tables at first use, with no lock.
  use((struct contexts *)shares[0].room);
  on_two_threads(WARM);
  long before = measure_usage().resident_pages;
  on_two_threads(ROUNDS);
  // As little as 100 bytes a round would exceed this.
  CHECK(measure_usage().resident_pages - before < 48);
  return 0;
}
