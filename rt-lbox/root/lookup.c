/* SPDX-License-Identifier: MIT */
/*
 * Most paths have no link and no "..", so their text is judged and the kernel
 * opens them in one call, with links forbidden. Only the rest are walked first.
 */
#define _GNU_SOURCE
#include "rt-lbox/root/lookup.h"
#include "rt-lbox/root/forward.h"
#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/learn.h"
#include "rt-lbox/root/refusal.h"
#include <fcntl.h>
#include <linux/openat2.h>

static long open_as_asked(struct lbox_compartment *c, long folder,
                          const struct lookup *l, unsigned resolve) {
  struct open_how how = {l->flags, l->mode, resolve};
  const long a[6] = {folder, (long)l->path, (long)&how, sizeof how};
  return l->flags & O_PATH
             ? kernel_call(SYS_openat2, a)
             : __lbox_forward_as(c, LBOX_LABEL_TOP, SYS_openat2, a);
}

/* For a path that ends in a slash, or in dots. */
enum ending { ENDS_IN_NAME, ENDS_IN_SLASH, ENDS_IN_DOTS };

static enum ending ending_of(const char *path) {
  const char *end = path + strlen(path), *name_end = end;
  while (name_end != path && name_end[-1] == '/')
    name_end--;
  const char *name = name_end;
  while (name != path && name[-1] == '.' && name_end - name != 2)
    name--;
  if (name == path || name[-1] == '/')
    return ENDS_IN_DOTS;
  return name_end == end ? ENDS_IN_NAME : ENDS_IN_SLASH;
}

static long open_real(struct lbox_compartment *c, struct lookup *l,
                      enum ending ending) {
  if (!l->of_parent)
    return open_as_asked(c, AT_FDCWD, l, RESOLVE_NO_SYMLINKS);
  if (ending == ENDS_IN_DOTS) {
    l->leaf = ".";
    return __lbox_open_real(l->path, O_DIRECTORY);
  }
  char *slash = strrchr(l->path, '/');
  *slash = 0;
  long fd = __lbox_open_real(slash == l->path ? "/" : l->path, O_DIRECTORY);
  *slash = '/';
  l->leaf = slash + 1;
  if (!failed(fd) && ending == ENDS_IN_SLASH)
    memcpy(slash + strlen(slash), "/", 2);
  return fd;
}

/* A link or a ".." outside the folders would tell of what is there. */
static bool may_pass(struct lbox_compartment *c, const char *path,
                     enum step step) {
  return __lbox_rights_at(c, path) ||
         (step == STEP_ENTER ? IS_LEARNING : LEARNS(path, c, path, MAY_SEE));
}

static const char *explain(const struct lookup *l) {
  if (l->need & (MAY_CONNECT | MAY_LISTEN))
    return "is not among its sockets";
  if (l->rights & MAY_ALTER)
    return "leads to one of its folders or sockets";
  return l->rights & MAY_READ ? "is read-only" : "is outside its folders";
}

static long walk_and_judge(struct lbox_compartment *c, struct lookup *l,
                           bool follows) {
  long error = __lbox_walk(l->path, follows, may_pass, c);
  if (error && error != -EPERM)
    return error;
  l->rights = error ? 0 : __lbox_rights_at(c, l->path);
  if (l->rights & l->need)
    return 0;
  if (error || !LEARNS(path, c, l->path, l->need))
    return __lbox_refuse_on(c, l->number, l->path, explain(l));
  l->rights |= l->need | (l->need == MAY_WRITE ? MAY_ALTER : 0);
  return 0;
}

long __lbox_judge_path(struct lbox_compartment *c, struct lookup *l) {
  long error = __lbox_make_absolute(AT_FDCWD, l->path);
  return error ? error : walk_and_judge(c, l, !(l->flags & O_NOFOLLOW));
}

long __lbox_look_up(struct lbox_compartment *c, long folder, struct lookup *l) {
  if (c->policy->has_all_folders) {
    l->rights = ~0U;
    /* One such as /proc/self/fd/3 would reopen another's descriptor. */
    return open_as_asked(c, folder, l, RESOLVE_NO_MAGICLINKS);
  }
  if (!l->path[0])
    return -ENOENT;

  enum ending ending = ending_of(l->path);
  if (l->of_parent && ending == ENDS_IN_DOTS) {
    /* The kernel does nothing to "." but say why not. */
    l->need = MAY_SEE;
  } else if (!l->of_parent && ending != ENDS_IN_NAME) {
    if (l->flags & O_CREAT)
      return -EISDIR;
    l->flags = (l->flags | O_DIRECTORY) & ~O_NOFOLLOW;
  }
  long result = __lbox_make_absolute(folder, l->path);
  if (result)
    return result;
  if (__lbox_tidy(l->path) &&
      ((l->rights = __lbox_rights_at(c, l->path)) & l->need) &&
      (result = open_real(c, l, ending)) != -ELOOP)
    return result;

  bool is_new = (l->flags & O_CREAT) && (l->flags & O_EXCL);
  bool follows = l->of_parent ? ending == ENDS_IN_DOTS
                              : !(l->flags & O_NOFOLLOW) && !is_new;
  result = walk_and_judge(c, l, follows);
  return result ? result : open_real(c, l, ending);
}
