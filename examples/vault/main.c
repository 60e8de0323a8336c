// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Signs files with a key that it cannot read. See docs/vault.md.
#include "vault.h"
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct job {
  const char *path;
  pthread_t thread;
  int result; // The signature's length, or a negated errno.
  unsigned char signature[VAULT_SIGNATURE_SIZE];
};

static int key;
// The error of each file that a signal leaves unfinished.
static atomic_int stopped;

static void stop(int signal) {
  stopped = signal == SIGALRM ? -ETIMEDOUT : -ECANCELED;
}

static _Noreturn void usage(void) {
  fputs("usage: vault keygen [-k KEY]\n"
        "       vault sign [-k KEY] [-t SECONDS] FILE...\n",
        stderr);
  exit(2);
}

static int number(const char *text, int least, int most) {
  char *end;
  long value = strtol(text, &end, 10);
  if (end == text || *end || value < least || value > most)
    errx(2, "'%s' is not a number from %d to %d", text, least, most);
  return (int)value;
}

static void check_key(int result) {
  if (result == -ENOENT)
    errx(1, "there is no key %d; make it with 'vault keygen -k %d'", key, key);
  if (result == -EBADMSG)
    errx(1, "key %d is damaged, or is not a P-256 private key", key);
  if (result < 0)
    errx(1, "key %d: %s", key, strerror(-result));
}

static int keygen(void) {
  char pem[VAULT_PUBLIC_SIZE];
  int size = vault_generate(key, pem);
  check_key(size);
  fwrite(pem, 1, size, stdout);
  return 0;
}

static int feed(int session, const char *path) {
  char block[16384];
  int file = open(path, O_RDONLY), error = 0;
  if (file < 0)
    return -errno;
  for (ssize_t size = 1; size && !error;) {
    size = read(file, block, sizeof block);
    error = stopped    ? stopped
            : size < 0 ? -errno
                       : vault_update(session, block, size);
  }
  close(file);
  return error;
}

static void *run(void *argument) {
  struct job *job = argument;
  int session = job->result = vault_begin(key);
  if (session < 0)
    return NULL;
  int error = feed(session, job->path);
  // The vault makes one signature at a time, and leaves the waiting to us.
  static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&turn);
  error = error ? error : stopped;
  int size = vault_finish(session, error ? NULL : job->signature);
  pthread_mutex_unlock(&turn);
  job->result = error ? error : size;
  return NULL;
}

static bool save(const struct job *job) {
  if (job->result < 0) {
    warnx("%s: %s", job->path, strerror(-job->result));
    return false;
  }
  char path[PATH_MAX + sizeof ".sig"];
  snprintf(path, sizeof path, "%s.sig", job->path);
  FILE *file = fopen(path, "w");
  bool is_saved = file && fwrite(job->signature, job->result, 1, file);
  if ((file && fclose(file)) || !is_saved) {
    warn("%s", path);
    if (file)
      unlink(path);
    return false;
  }
  puts(path);
  fflush(stdout);
  return true;
}

static int sign(char **paths, int seconds) {
  // Loads the key, so that a missing one is reported once and no thread's
  // vault_begin is busy.
  int session = vault_begin(key), status = 0;
  check_key(session);
  vault_finish(session, NULL);

  signal(SIGINT, stop);
  signal(SIGTERM, stop);
  signal(SIGALRM, stop);
  alarm(seconds);
  while (*paths) {
    struct job jobs[VAULT_SESSIONS], *end = jobs;
    for (; *paths && end != jobs + VAULT_SESSIONS; end++) {
      end->path = *paths++;
      if ((errno = pthread_create(&end->thread, NULL, run, end)))
        err(1, "cannot start a thread");
    }
    for (struct job *job = jobs; job != end; job++) {
      pthread_join(job->thread, NULL);
      status |= !save(job);
    }
  }
  return status;
}

int main(int argc, char **argv) {
  bool signs = argc > 1 && !strcmp(argv[1], "sign");
  if (!signs && (argc < 2 || strcmp(argv[1], "keygen") != 0))
    usage();
  int seconds = 0;
  optind = 2;
  for (int option; (option = getopt(argc, argv, signs ? "k:t:" : "k:")) != -1;)
    if (option == 'k')
      key = number(optarg, 0, VAULT_KEYS - 1);
    else if (option == 't')
      seconds = number(optarg, 1, INT_MAX);
    else
      usage();
  if (signs != (optind < argc))
    usage();
  int status = signs ? sign(argv + optind, seconds) : keygen();
  if (fflush(stdout) || ferror(stdout))
    errx(1, "cannot write to stdout");
  return status;
}
