// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Prints compressed files. docs/tutorial.md puts its libbz2 in a compartment.
// LINT-FLAGS: -isystem %upstream/bzip2
#include <bzlib.h>
#include <err.h>
#include <stdio.h>

static void print(const char *path) {
  BZFILE *file = BZ2_bzopen(path, "r");
  if (!file)
    errx(1, "cannot open %s", path);
  static char buffer[1 << 16];
  int size;
  while ((size = BZ2_bzread(file, buffer, sizeof buffer)) > 0)
    if (!fwrite(buffer, size, 1, stdout))
      err(1, "cannot write");
  if (size < 0)
    errx(1, "%s: %s", path, BZ2_bzerror(file, &size));
  BZ2_bzclose(file);
}

int main(int argc, char **argv) {
  for (int i = 1; i != argc; i++)
    print(argv[i]);
  return 0;
}
