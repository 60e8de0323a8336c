// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Serves part of a page, as "parser 7,5" asks. The parser has an over-read.
#include <err.h>
#include <lbox.h>
#include <stdio.h>

LBOX_COMPARTMENT("parser") char page[] = "Hello, world";

char secret[32] = "the password is swordfish";

LBOX_ENTRY("parser")
bool parse(const char *request LBOX_STRING, char *reply LBOX_OUT(*size),
           size_t *size LBOX_INOUT(1)) {
  long start;
  size_t length;
  if (sscanf(request, "%ld,%zu", &start, &length) != 2 || length > *size)
    return false;
  for (size_t i = 0; i < length; i++)
    reply[i] = page[start + i]; // The bug: this may be outside the page.
  *size = length;
  return true;
}

int main(int argc, char **argv) {
  char reply[64];
  size_t size = sizeof reply;
  if (argc != 2 || !parse(argv[1], reply, &size))
    errx(2, "expected START,LENGTH with a length of at most %zu", sizeof reply);
  printf("%.*s\n", (int)size, reply);
  return 0;
}
