/* SPDX-License-Identifier: MIT */
/* The functions that write text, which always ends within its buffer. */
#include "glue.h"
#ifdef __LATTICE_BOX__

/* `length` counts the NUL. */
static void terminate(char *text, long length) {
  text[length > 0 ? length - 1 : 0] = 0;
}

void mbedtls_strerror(int error, char *text, size_t size) {
  if (size)
    terminate(text, lbox_mbedtls_describe(size, text, error));
}

void mbedtls_version_get_string(char *text) {
  terminate(text, lbox_mbedtls_version(9, text, false));
}

void mbedtls_version_get_string_full(char *text) {
  terminate(text, lbox_mbedtls_version(18, text, true));
}

/* With the error `too_small`, *olen is the size that is needed. */
static int counted_or_needed(long result, size_t *olen, int too_small) {
  return status(result) == too_small ? too_small : counted(result, olen);
}

int mbedtls_base64_encode(byte *output, size_t size, size_t *olen,
                          const byte *input, size_t input_size) {
  size_t room = output ? MIN(size, input_size / 3 * 4 + 5) : 0;
  long result = lbox_mbedtls_base64_encode(room, output, olen, PASS(input));
  if (result >= 0 && input_size) {
    if ((size_t)result >= room)
      return counted(LBOX_MBEDTLS_FAULT, olen);
    output[result] = 0;
  }
  return counted_or_needed(result, olen, MBEDTLS_ERR_BASE64_BUFFER_TOO_SMALL);
}

int mbedtls_base64_decode(byte *output, size_t size, size_t *olen,
                          const byte *input, size_t input_size) {
  size_t room = output ? MIN(size, input_size) : 0;
  long result = lbox_mbedtls_base64_decode(room, output, olen, PASS(input));
  return counted_or_needed(result, olen, MBEDTLS_ERR_BASE64_BUFFER_TOO_SMALL);
}

int mbedtls_mpi_write_string(const mbedtls_mpi *x, int radix, char *text,
                             size_t size, size_t *olen) {
  long result =
      lbox_mbedtls_mpi_write_string(text ? size : 0, x, radix, text, olen);
  if (result == 0)
    result = LBOX_MBEDTLS_FAULT;
  if (result > 0 && text)
    terminate(text, result);
  return counted_or_needed(result, olen, MBEDTLS_ERR_MPI_BUFFER_TOO_SMALL);
}

#endif
