// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Prints the instructions that calls of the key vault retire. With -DTHREADS,
// the application has a thread and a signal handler. See vault.mk.
#include "../examples/vault/vault.h"
#include "../examples/count/count.h"
#include <err.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static _Alignas(8) char data[16384], output[VAULT_PUBLIC_SIZE];
static size_t size;
static int session;

static int check(int result) {
  if (result < 0)
    errx(1, "%s", strerror(-result));
  return result;
}

// 64 updates are whole blocks of SHA-256, whatever their size.
enum { UPDATES = 64, SIGNATURES = 40 };

static void update(void) {
  for (int i = 0; i != UPDATES; i++)
    check(vault_update(session, data, size));
}

#ifdef THREADS
static void ignore(int signal) { (void)signal; }
// It stays, or the plain libc would stop taking its locks.
static void *idle(void *unused) {
  pause();
  return unused;
}
#endif

int main(void) {
#ifdef THREADS
  pthread_t thread;
  signal(SIGINT, ignore);
  check(-pthread_create(&thread, NULL, idle, NULL));
#endif
  check(vault_generate(0, output));

  // The cost of blinding is random, so this is a mean, without the first.
  check(vault_sign(0, data, 32, output));
  long start = retired();
  for (int i = 0; i != SIGNATURES; i++)
    check(vault_sign(0, data, 32, output));
  printf("sign 32 B\t%ld\n", (retired() - start) / SIGNATURES);

  static const size_t sizes[] = {16, 1024, sizeof data};
  session = check(vault_begin(0));
  for (int i = 0; i != 3; i++) {
    size = sizes[i];
    printf("update %zu B\t%ld\n", size, count_call(update) / UPDATES);
  }
  return 0;
}
