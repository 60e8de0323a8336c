// The vault's entries, called in any order and from threads and handlers at
// once. Signatures are deterministic, so each one can be compared.
// RUN: %{fresh} && %passes %plain %s %{with-plain-vault}
// RUN: cd .. && %{fresh} && env HARTS=2 %passes %boxed %s %{with-vault}
// LINT-FLAGS: -I%src/examples/vault -I%src/test/run/Inputs
#include "team.h"
#include "vault.h"
#include <sys/time.h>

enum { TEAM = 4 };

static char text[3000], good[VAULT_SIGNATURE_SIZE];
static int good_size;

#define PATIENTLY(call)                                                        \
  ({                                                                           \
    int result;                                                                \
    while ((result = (call)) == -EBUSY)                                        \
      usleep(3000);                                                            \
    result;                                                                    \
  })

static void expect_good(int size, const char *signature) {
  EXPECT(size, good_size);
  CHECK(!memcmp(signature, good, size));
}

static void misuse(void) {
  char out[VAULT_PUBLIC_SIZE];
  EXPECT(vault_begin(1), -ENOENT);
  EXPECT(vault_sign(1, text, 1, out), -ENOENT);
  EXPECT(vault_generate(1, NULL), -EINVAL);
  EXPECT(vault_sign(0, NULL, 1, out), -EINVAL);
  EXPECT(vault_sign(0, text, 1, NULL), -EINVAL);

  int stale = vault_begin(0), all[VAULT_SESSIONS];
  EXPECT(vault_finish(stale, NULL), 0);
  for (int i = 0; i != VAULT_SESSIONS; i++)
    CHECK((all[i] = vault_begin(0)) > 0);
  EXPECT(vault_begin(0), -EMFILE);
  const int wrong[] = {stale, all[0] + 1, VAULT_LAST_SESSION};
  for (int i = 0; i != COUNT(wrong); i++) {
    EXPECT(vault_update(wrong[i], text, 1), -EBADF);
    EXPECT(vault_finish(wrong[i], out), -EBADF);
  }
  // None of that, nor of this, has touched the session that took its place.
  EXPECT(vault_update(all[0], NULL, 1), -EINVAL);
  EXPECT(vault_update(all[0], NULL, 0), 0);
  EXPECT(vault_update(all[0], text, sizeof text), 0);
  expect_good(vault_finish(all[0], out), out);
  for (int i = 0; i != VAULT_SESSIONS; i++)
    EXPECT(vault_finish(all[i], NULL), i ? 0 : -EBADF);
}

static int shared, shared_bytes, interruptions, handlers_signed, finishes;
static char public_keys[TEAM][VAULT_PUBLIC_SIZE];

static void add_to_shared(void) {
  int error = vault_update(shared, "", 1);
  CHECK(!error || error == -EBUSY);
  if (!error)
    arrive(&shared_bytes);
}

static void arm(void) {
  setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {0, 4000}}, NULL);
}

static void interrupt(int signal) {
  char out[VAULT_SIGNATURE_SIZE];
  add_to_shared();
  // To sign at every tick would starve the threads, so it turns to a missing key.
  int key = has_reached(&handlers_signed, 2) ? 2 : 0;
  int size = vault_sign(key, text, sizeof text, out);
  if (size == -EBUSY) {
    arrive(&interruptions);
  } else if (key) {
    EXPECT(size, -ENOENT);
  } else {
    expect_good(size, out);
    arrive(&handlers_signed);
  }
  if (!has_reached(&interruptions, 50))
    arm();
}

static void *work(void *number) {
  char out[VAULT_SIGNATURE_SIZE];
  CHECK(PATIENTLY(vault_generate(1, public_keys[(long)number])) > 0);
  do {
    int session = vault_begin(0);
    for (int at = 0; at != sizeof text; at += 10) {
      EXPECT(vault_update(session, text + at, 10), 0);
      add_to_shared();
    }
    expect_good(PATIENTLY(vault_finish(session, out)), out);
  } while (!has_reached(&interruptions, 50));
  return NULL;
}

static void *finish_shared(void *unused) {
  char out[VAULT_SIGNATURE_SIZE];
  int size = PATIENTLY(vault_finish(shared, out));
  if (size != -EBADF) {
    expect_good(size, out);
    arrive(&finishes);
  }
  return unused;
}

int main(void) {
  for (int i = 0; i != sizeof text; i++)
    text[i] = (char)(i * 7);
  CHECK(vault_generate(0, public_keys[0]) > 0);
  CHECK((good_size = vault_sign(0, text, sizeof text, good)) > 0);
  misuse();

  // Only the team takes the signal.
  sigset_t set = {0};
  sigaddset(&set, SIGALRM);
  shared = vault_begin(0);
  handle(SIGALRM, interrupt, SA_RESTART);
  pthread_t team[TEAM];
  for (int i = 0; i != TEAM; i++)
    team[i] = start(work, i);
  pthread_sigmask(SIG_BLOCK, &set, NULL);
  arm();
  for (int i = 0; i != TEAM; i++)
    join(team[i]);
  for (int i = 1; i != TEAM; i++)
    CHECK(!strcmp(public_keys[i], public_keys[0]));

  // Each update that succeeded counts once, and one thread gets the signature.
  good_size = vault_sign(0, calloc(shared_bytes, 1), shared_bytes, good);
  run_team(TEAM, finish_shared);
  EXPECT(finishes, 1);
}
