/* SPDX-License-Identifier: MIT */
/* The functions that take a path. The root opens it, so the library need not.
 */
#include "glue.h"
#if defined(__LATTICE_BOX__) && defined(MBEDTLS_FS_IO)

#define PIECE 32768

int mbedtls_md_file(const mbedtls_md_info_t *md, const char *path,
                    byte *output) {
  if (!md)
    return MBEDTLS_ERR_MD_BAD_INPUT_DATA;
  FILE *file = fopen(path, "rb");
  if (!file)
    return MBEDTLS_ERR_MD_FILE_IO_ERROR;
  mbedtls_md_context_t ctx;
  mbedtls_md_init(&ctx);
  byte *piece = malloc(PIECE);
  int error =
      piece ? mbedtls_md_setup(&ctx, md, 0) : MBEDTLS_ERR_MD_ALLOC_FAILED;
  if (!error)
    error = mbedtls_md_starts(&ctx);
  size_t size, used = 0;
  while (!error && (size = fread(piece, 1, PIECE, file))) {
    used = size > used ? size : used;
    error = mbedtls_md_update(&ctx, piece, size);
  }
  if (!error)
    error = ferror(file) ? MBEDTLS_ERR_MD_FILE_IO_ERROR
                         : mbedtls_md_finish(&ctx, output);
  mbedtls_md_free(&ctx);
  mbedtls_platform_zeroize(piece, used);
  free(piece);
  fclose(file);
  return error;
}

/* Without a buffer, which fclose would free with the secret still in it. */
static FILE *open_secret(const char *path, const char *mode) {
  FILE *file = fopen(path, mode);
  if (file)
    setbuf(file, NULL);
  return file;
}

static int parse_file(mbedtls_pk_context *ctx, const char *path, bool secret,
                      const char *password) {
  FILE *file = open_secret(path, "rb");
  if (!file)
    return MBEDTLS_ERR_PK_FILE_IO_ERROR;
  long size = fseek(file, 0, SEEK_END) ? -1 : ftell(file);
  if (size < 0 || fseek(file, 0, SEEK_SET)) {
    fclose(file);
    return MBEDTLS_ERR_PK_FILE_IO_ERROR;
  }
  byte *text = calloc(1, size + 1UL);
  int error = !text ? MBEDTLS_ERR_PK_ALLOC_FAILED
              : (long)fread(text, 1, size, file) != size
                  ? MBEDTLS_ERR_PK_FILE_IO_ERROR
                  : 0;
  fclose(file);
  if (!error) {
    /* PEM is known by its NUL. */
    size_t length = size + !!strstr((char *)text, "-----BEGIN ");
    error =
        secret ? mbedtls_pk_parse_key(ctx, text, length, (const byte *)password,
                                      password ? strlen(password) : 0)
               : mbedtls_pk_parse_public_key(ctx, text, length);
  }
  mbedtls_platform_zeroize(text, text ? size : 0);
  free(text);
  return error;
}

int mbedtls_pk_parse_keyfile(mbedtls_pk_context *ctx, const char *path,
                             const char *password) {
  return parse_file(ctx, path, true, password);
}

int mbedtls_pk_parse_public_keyfile(mbedtls_pk_context *ctx, const char *path) {
  return parse_file(ctx, path, false, NULL);
}

int mbedtls_mpi_write_file(const char *prefix, const mbedtls_mpi *x, int radix,
                           FILE *file) {
  char text[MBEDTLS_MPI_RW_BUFFER_SIZE];
  size_t length;
  int error =
      mbedtls_mpi_write_string(x, radix, text, sizeof text - 2, &length);
  if (!error &&
      fprintf(file ? file : stdout, "%s%s\r\n", prefix ? prefix : "", text) <
          0 &&
      file)
    error = MBEDTLS_ERR_MPI_FILE_IO_ERROR;
  mbedtls_platform_zeroize(text, sizeof text);
  return error;
}

/* The same for both DRBGs, whose seed files hold one full input. */
#define SEED_FILES(name, NAME)                                                 \
  int mbedtls_##name##_write_seed_file(mbedtls_##name##_context *ctx,          \
                                       const char *path) {                     \
    FILE *file = open_secret(path, "wb");                                      \
    if (!file)                                                                 \
      return MBEDTLS_ERR_##NAME##_FILE_IO_ERROR;                               \
    byte seed[MBEDTLS_##NAME##_MAX_INPUT];                                     \
    int error = mbedtls_##name##_random(ctx, seed, sizeof seed);               \
    bool written = !error && fwrite(seed, sizeof seed, 1, file);               \
    mbedtls_platform_zeroize(seed, sizeof seed);                               \
    if ((fclose(file) || !written) && !error)                                  \
      error = MBEDTLS_ERR_##NAME##_FILE_IO_ERROR;                              \
    return error;                                                              \
  }                                                                            \
  int mbedtls_##name##_update_seed_file(mbedtls_##name##_context *ctx,         \
                                        const char *path) {                    \
    FILE *file = open_secret(path, "rb");                                      \
    if (!file)                                                                 \
      return MBEDTLS_ERR_##NAME##_FILE_IO_ERROR;                               \
    byte seed[MBEDTLS_##NAME##_MAX_INPUT + 1];                                 \
    size_t size = fread(seed, 1, sizeof seed, file);                           \
    int error = size == sizeof seed ? MBEDTLS_ERR_##NAME##_INPUT_TOO_BIG       \
                : !size || ferror(file)                                        \
                    ? MBEDTLS_ERR_##NAME##_FILE_IO_ERROR                       \
                    : mbedtls_##name##_update_ret(ctx, seed, size);            \
    mbedtls_platform_zeroize(seed, sizeof seed);                               \
    fclose(file);                                                              \
    return error ? error : mbedtls_##name##_write_seed_file(ctx, path);        \
  }

SEED_FILES(ctr_drbg, CTR_DRBG)
SEED_FILES(hmac_drbg, HMAC_DRBG)

#endif
