// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Compresses a file into a zlib stream, or restores one. Only the #include
// knows that zlib is in a compartment, so this builds with any compiler.
#include "file.h"
#include "zlib-lbox.h"
#include <string.h>

static void pack(const Bytef *input, size_t input_size, const char *path) {
  uLong size = compressBound(input_size);
  Bytef *output = allocate(size);
  int status =
      compress2(output, &size, input, input_size, Z_DEFAULT_COMPRESSION);
  if (status != Z_OK)
    errx(1, "compress2 returned %d", status);
  write_file(path, output, size);
  free(output);
}

// A zlib stream does not record its size, so guess until the guess is enough.
static void unpack(const Bytef *input, size_t input_size, const char *path) {
  int status = Z_BUF_ERROR;
  for (uLong guess = 4 * input_size + 1; status == Z_BUF_ERROR; guess *= 4) {
    uLong size = guess;
    Bytef *output = allocate(size);
    status = uncompress(output, &size, input, input_size);
    if (status == Z_OK)
      write_file(path, output, size);
    free(output);
  }
  if (status != Z_OK)
    errx(1, "uncompress returned %d", status);
}

int main(int argc, char **argv) {
  if (argc != 4 || (strcmp(argv[1], "-c") != 0 && strcmp(argv[1], "-d") != 0))
    errx(2, "usage: zpack -c | -d INPUT OUTPUT");
  size_t size;
  Bytef *input = read_file(argv[2], &size);
  (argv[1][1] == 'c' ? pack : unpack)(input, size, argv[3]);
  free(input);
  return 0;
}
