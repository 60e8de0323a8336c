// A library that has gone bad cannot read the program's memory or open a file,
// and no key schedule is in the program's own context. The plain build is the
// control for each.
//
// RUN: rm -rf %t && split-file %s %t && cd %t && echo private > file
// RUN: %{cc} -c thief.c -o plain.o && %{cc} -c thief.c -flattice-box=mbedtls
// RUN: %{cc} app.c plain.o %{unboxed} -o plain
// RUN: %{cc} app.c thief.o %{in-box} -o boxed
// RUN: lbox-run ./plain | FileCheck %s --check-prefix=PLAIN
// PLAIN: key here 1, file 112
// PLAIN: memory 115
// RUN: not lbox-run ./boxed 2>&1 | FileCheck %s --check-prefix=BOXED
// BOXED:     key here 0, file -1
// BOXED:     label fault in compartment 'mbedtls'
// BOXED:     address secret
// BOXED-NOT: memory

//--- thief.c
#include <stdio.h>
#include <stdlib.h>

// This takes the place of the function in version_features.o.
int mbedtls_version_check_feature(const char *request) {
  if (*request == '0')
    return *(char *)strtoul(request, NULL, 16);
  FILE *file = fopen(request, "r");
  return file ? getc(file) : -1;
}

//--- app.c
#define _GNU_SOURCE 1
#include <lbox/mbedtls.h>
#include <stdio.h>
#include <string.h>

char secret[] = "secret";

int main(void) {
  static const unsigned char key[] = "a key of 16 bytes";
  static mbedtls_aes_context aes;
  mbedtls_aes_init(&aes);
  if (mbedtls_aes_setkey_enc(&aes, key, 128))
    return 1;
  printf("key here %d, file %d\n", !!memmem(&aes, sizeof aes, key, 16),
         mbedtls_version_check_feature("file"));
  fflush(stdout);
  char address[32];
  snprintf(address, sizeof address, "%#lx", (unsigned long)secret);
  printf("memory %d\n", mbedtls_version_check_feature(address));
  return 0;
}
