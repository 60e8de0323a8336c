// The root can start other programs, which find no trace of the runtime.
// RUN: %passes %boxed -O2 %s
// RUN: %passes %boxed -O2 %threaded %s
// RUN: %passes %plain -O2 %s
#include "child.h"
#include "team.h"
#include <spawn.h>

LBOX_ENTRY("a") int add(int a, int b) { return a + b; }
LBOX_ENTRY("a") LBOX_ON_FAULT(-1) int fails(void) { return crash(), 0; }

int main(int argc, char **argv) {
  if (argc > 1) {
    for (int signal = 1; signal <= SIGRTMAX; signal++)
      CHECK(!is_blocked(signal));
    return add(3, 4);
  }

  char *arguments[] = {argv[0], "child", NULL};
  pid_t child;
  EXPECT(posix_spawn(&child, argv[0], NULL, NULL, arguments, environ), 0);
  EXPECT(wait_for(child), 7);
  EXPECT(posix_spawn(&child, "/missing", NULL, NULL, arguments, environ),
         ENOENT);

  child = fork();
  if (!child)
    _exit(execv(argv[0], arguments));
  EXPECT(wait_for(child), 7);

  // The first two children shared this memory until they ran another program.
  EXPECT(add(1, 2), 3);
  if (BOXED)
    EXPECT(fails(), -1);
}
