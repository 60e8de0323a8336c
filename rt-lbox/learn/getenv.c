/* SPDX-License-Identifier: MIT */
/*
 * In a learning program, each compartment has this in place of libc's getenv.
 * It has the whole environment, and tells the root which names it looks for.
 */
#include "rt-lbox/protocol.h"
#include <stdlib.h>
#include <string.h>

extern char **__environ;

weak char *getenv(const char *name) {
  __lbox_own_call(LBOX_SYS_GETENV, (long)name, 0);
  for (char **variable = __environ; variable && *variable; variable++)
    if (is_variable_named(*variable, name))
      return *variable + strlen(name) + 1;
  return NULL;
}
