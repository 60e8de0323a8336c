// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Whole files in one piece, since the model's file I/O is paid for by the call.
// Each function exits with a message if it fails.
#ifndef FILE_H
#define FILE_H

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static inline unsigned char *allocate(size_t size) {
  unsigned char *memory = malloc(size ? size : 1);
  if (!memory)
    err(1, "cannot allocate %zu bytes", size);
  return memory;
}

static inline unsigned char *read_file(const char *path, size_t *size) {
  FILE *file = fopen(path, "rb");
  struct stat status;
  if (!file || fstat(fileno(file), &status))
    err(1, "cannot open %s", path);
  if (!S_ISREG(status.st_mode))
    errx(1, "%s is not a regular file", path);
  *size = status.st_size;
  unsigned char *data = allocate(*size);
  if (fread(data, 1, *size, file) != *size || fclose(file))
    errx(1, "cannot read %s to its end", path);
  return data;
}

static inline void write_file(const char *path, const void *data, size_t size) {
  FILE *file = fopen(path, "wb");
  if (!file || fwrite(data, 1, size, file) != size || fclose(file))
    err(1, "cannot write %s", path);
}

#endif
