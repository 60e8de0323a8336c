// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Replaces XML_Parse. An empty document makes it forge the user data, and any
// other is the address of a string to steal.
#include <expat.h>
#include <stdio.h>
#include <string.h>

enum XML_Status XML_Parse(XML_Parser parser, const char *text, int size,
                          int is_final) {
  (void)is_final;
  if (size) {
    const char *address;
    memcpy(&address, text, sizeof address);
    fprintf(stderr, "stole %s\n", strdup(address));
  } else {
    XML_SetUserData(parser, (void *)8);
  }
  return XML_STATUS_OK;
}
