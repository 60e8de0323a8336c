// Runs what ends a process in a child, so that one boot serves many cases.
#ifndef LBOX_TEST_RUN_CHILD_H
#define LBOX_TEST_RUN_CHILD_H

#include "check.h"
#include <signal.h>
#include <sys/wait.h>

// The exit status, or minus the signal that ended the child.
static inline int wait_for(pid_t child) {
  int status;
  CHECK(child > 0);
  EXPECT(waitpid(child, &status, 0), child);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

static inline void print_end(int end) {
  if (end >= 0)
    fprintf(stderr, "end: status %d\n", end);
  else
    fprintf(stderr, "end: %s\n",
            end == -SIGSEGV   ? "SIGSEGV"
            : end == -SIGABRT ? "SIGABRT"
                              : strsignal(-end));
}

// Prints "case: name", whatever the statement prints, and how it ended.
#define CASE(name, ...)                                                        \
  do {                                                                         \
    fputs("case: " name "\n", stderr);                                         \
    pid_t child = fork();                                                      \
    if (!child) {                                                              \
      __VA_ARGS__;                                                             \
      exit(0);                                                                 \
    }                                                                          \
    print_end(wait_for(child));                                                \
  } while (0)

#endif
