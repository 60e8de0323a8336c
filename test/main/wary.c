// With threads and a holder's handlers, the root is wary of every compartment,
// since any could help the holder. Containment row 46 shows what that stops.
// RUN: %build-peer
// RUN: %app -O2 -o %t && llvm-nm %t | FileCheck %s --check-prefix=TRUSTS
// RUN: %app -O2 -DTHREADS -o %t && llvm-nm %t | FileCheck %s --check-prefix=WARY
// TRUSTS-NOT: {{^0+[4-7]..}} {{.}} __lbox_token
// TRUSTS:     {{^0+[0-3]..}} {{.}} __lbox_token.peer
// WARY-DAG:   {{^0+[4-7]..}} {{.}} __lbox_token.app
// WARY-DAG:   {{^0+[4-7]..}} {{.}} __lbox_token.peer
#include "peer.h"
#include "team.h"

void *idle(void *unused) { return unused; }

int main(void) {
  signal(SIGUSR1, _exit);
#ifdef THREADS
  join(start(idle, 0));
#endif
  return (int)peer_adds(&(long){0});
}
