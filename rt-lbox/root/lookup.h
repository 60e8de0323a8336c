/* SPDX-License-Identifier: MIT */
/* Opens what a compartment's path names, if its folders allow. */
#ifndef LBOX_RT_LOOKUP_H
#define LBOX_RT_LOOKUP_H

#include "rt-lbox/root/folders.h"
#include "rt-lbox/root/walk.h"

struct lookup {
  /* The call, for a refusal. */
  long number;
  /* One of the rights of folders.h. */
  unsigned need;
  /* As for open. */
  unsigned flags, mode;
  /* To open the folder that holds the last name, instead. */
  bool of_parent;

  /* What the compartment may do there. */
  unsigned rights;
  /* With of_parent, the last name. It ends with a slash if the path did. */
  const char *leaf;
  /* Once it has been opened, the real path. */
  char *path;
};

/*
 * The path is the root's copy, in PATH_MAX + 1 bytes, and the folder is pinned
 * or AT_FDCWD. Returns a descriptor that is the root's, or an error. A refusal
 * has been named.
 */
long __lbox_look_up(struct lbox_compartment *c, long folder, struct lookup *l);

/* Only makes the path real, and judges it. */
long __lbox_judge_path(struct lbox_compartment *c, struct lookup *l);

#endif
