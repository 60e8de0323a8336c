// A handle outside its range never reaches the vault. In the plain build it
// does.
// RUN: %{fresh} && %boxed %s %{with-vault} -o boxed
// RUN: %plain %s %{with-plain-vault} -o plain
// RUN: for words in 'begin -1' 'generate 16' 'update 63' 'finish 1073741824'; \
// RUN:   do %exits 139 %run ./boxed $words 2>&1 || exit 1; done | FileCheck %s
// RUN: %run ./boxed begin 15 && %run ./boxed update 64
// RUN: %run ./plain update 63 && test ! -e keys
// CHECK: fault in compartment 'app'
// CHECK-NEXT: 'key' of 'vault_begin' is -1, and its range is 0 to 15
// CHECK: fault in compartment 'app'
// CHECK-NEXT: 'key' of 'vault_generate' is 16, and its range is 0 to 15
// CHECK: fault in compartment 'app'
// CHECK-NEXT: 'session' of 'vault_update' is 63, and its range is 64
// CHECK: fault in compartment 'app'
// CHECK-NEXT: 'session' of 'vault_finish' is 1073741824, and its range
// LINT-FLAGS: -I%src/examples/vault -I%src/test/run/Inputs
#include "check.h"
#include "vault.h"

int main(int argc, char **argv) {
  char out[VAULT_PUBLIC_SIZE];
  int handle = atoi(argv[2]);
  if (!strcmp(argv[1], "begin"))
    EXPECT(vault_begin(handle), -ENOENT);
  else if (!strcmp(argv[1], "generate"))
    vault_generate(handle, out);
  else if (!strcmp(argv[1], "update"))
    EXPECT(vault_update(handle, "", 1), -EBADF);
  else
    vault_finish(handle, out);
}
