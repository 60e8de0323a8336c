/* SPDX-License-Identifier: MIT */
/* setenv and unsetenv change the root's list, but not the kernel's strings. */
#include "rt-lbox/root/environment.h"
#include "rt-lbox/root/learn.h"
#include "rt-lbox/root/memory.h"

extern char **__environ;

static bool is_granted(const struct lbox_policy *policy, const char *variable) {
  for (size_t i = 0; i != policy->variable_count; i++)
    if (is_variable_named(variable, policy->variables[i]))
      return true;
  return IS_LEARNING;
}

char *const *__lbox_environment_of(struct lbox_compartment *c) {
  static char *const none[] = {NULL};
  if (!c->policy->variable_count && !IS_LEARNING)
    return none;
  if (!c->environment) {
    size_t count = 0;
    while (__environ[count])
      count++;
    char **next = c->environment =
        __lbox_map_records((count + 1) * sizeof *next);
    for (size_t i = 0; i != count; i++)
      if (is_granted(c->policy, __environ[i]))
        *next++ = __environ[i];
  }
  return c->environment;
}
