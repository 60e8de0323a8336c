// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Prints the instructions that compress2 retires on a file. It is the program's
// first call, so the count includes the page faults of the copies.
#include "../zlib/file.h"
#include "../zlib/zlib-lbox.h"
#include "count.h"

int main(int argc, char **argv) {
  if (argc != 2)
    errx(2, "usage: count-compress FILE");
  size_t input_size;
  Bytef *input = read_file(argv[1], &input_size);
  uLong size = compressBound(input_size);
  Bytef *output = allocate(size);

  long start = retired();
  int status =
      compress2(output, &size, input, input_size, Z_DEFAULT_COMPRESSION);
  long count = retired() - start;

  if (status != Z_OK)
    errx(1, "compress2 returned %d", status);
  printf("%ld\n", count);
  free(output);
  free(input);
  return 0;
}
