/* SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception */
/*
 * usage: run-each MILLISECONDS PROGRAM...
 *
 * Runs many programs in one boot, each for at most that much of its own CPU
 * time. PROGRAM.out gets both its output streams, and then how it ended.
 */
#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static void start(const char *program, long milliseconds, int output) {
  struct itimerval limit = {
      .it_value = {milliseconds / 1000, milliseconds % 1000 * 1000}};
  if (dup2(output, STDOUT_FILENO) >= 0 && dup2(output, STDERR_FILENO) >= 0 &&
      !setitimer(ITIMER_PROF, &limit, NULL))
    execl(program, program, (char *)NULL);
  err(127, "%s", program);
}

/* The pipe gathers small writes, which are slow on a shared file. */
static void run(const char *program, long milliseconds, FILE *log) {
  int ends[2], status;
  pid_t child = pipe2(ends, O_CLOEXEC) ? -1 : fork();
  if (child < 0)
    err(1, "cannot start %s", program);
  if (!child)
    start(program, milliseconds, ends[1]);
  close(ends[1]);
  char piece[4096];
  for (ssize_t size; (size = read(ends[0], piece, sizeof piece)) > 0;)
    fwrite(piece, 1, size, log);
  close(ends[0]);
  if (waitpid(child, &status, 0) < 0)
    err(1, "cannot wait for %s", program);
  if (WIFEXITED(status))
    fprintf(log, "exit %d\n", WEXITSTATUS(status));
  else if (WTERMSIG(status) == SIGPROF)
    fprintf(log, "out of time\n");
  else
    fprintf(log, "signal %d\n", WTERMSIG(status));
}

int main(int argc, char **argv) {
  static char buffer[1 << 16];
  for (int i = 2; i < argc; i++) {
    char *name;
    FILE *log =
        asprintf(&name, "%s.out", argv[i]) < 0 ? NULL : fopen(name, "we");
    if (!log)
      err(1, "cannot create the output of %s", argv[i]);
    setvbuf(log, buffer, _IOFBF, sizeof buffer);
    run(argv[i], atol(argv[1]), log);
    if (fclose(log))
      err(1, "%s", name);
    free(name);
  }
  return 0;
}
