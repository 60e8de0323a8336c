/* SPDX-License-Identifier: MIT */
/* What a compartment may do at each real path: see walk.h. */
#ifndef LBOX_RT_FOLDERS_H
#define LBOX_RT_FOLDERS_H

#include "rt-lbox/root/compartment.h"

enum {
  MAY_SEE = 1, /* learn its status, or the text of a link */
  MAY_READ = 2,
  MAY_WRITE = 4,
  MAY_ALTER = 8, /* make a folder there, or change its mode, owner and times */
  MAY_REMOVE = 16,
  MAY_MOVE = 32, /* rename it, or put a file or link in its place */
  MAY_CONNECT = 64,
  MAY_LISTEN = 128,
};

/* At start-up: gives c the folders and socket paths of its policy. */
void __lbox_grant_paths(struct lbox_compartment *c);

unsigned __lbox_rights_at(const struct lbox_compartment *c, const char *path);

/* Is the path the working directory, or on the way there? */
bool __lbox_leads_to_cwd(const char *path);
/* Does any folder bring this right to this path with it? */
bool __lbox_comes_with_folders(const char *path, unsigned need);

#endif
