/* SPDX-License-Identifier: MIT */
/* Follows links and ".." as the kernel would, but a step at a time. */
#define _GNU_SOURCE
#include "rt-lbox/root/walk.h"
#include "rt-lbox/root/arguments.h"
#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/lock.h"
#include "rt-lbox/root/ordinary.h"
#include <fcntl.h>
#include <linux/openat2.h>
#include <stdio.h>

/* Linux's own limit. */
enum { MAX_LINKS = 40 };

struct alias __lbox_alias_of(long fd) {
  struct alias alias;
  snprintf(alias.text, sizeof alias.text, "/proc/thread-self/fd/%d", (int)fd);
  return alias;
}

long __lbox_name_folder(long fd, char *path) {
  long size = fd == AT_FDCWD
                  ? KERNEL(getcwd, (long)path, PATH_MAX)
                  : KERNEL(readlinkat, AT_FDCWD, (long)__lbox_alias_of(fd).text,
                           (long)path, PATH_MAX);
  if (failed(size) || size == PATH_MAX)
    return failed(size) ? size : -ENAMETOOLONG;
  path[size] = 0;
  return path[0] == '/' ? 0 : -ENOTDIR;
}

/* Makes the path "head/rest". The rest may lie in the path. */
static long join(char *path, const char *head, const char *rest) {
  size_t head_length = strlen(head), rest_size = strlen(rest) + 1;
  if (head_length + 1 + rest_size > PATH_MAX)
    return -ENAMETOOLONG;
  memmove(path + head_length + 1, rest, rest_size);
  *(char *)mempcpy(path, head, head_length) = rest_size == 1 ? 0 : '/';
  return 0;
}

long __lbox_make_absolute(long folder, char *path) {
  PROBE_FRAME();
  if (path[0] == '/')
    return 0;
  char head[PATH_MAX];
  long error = __lbox_name_folder(folder, head);
  return error ? error : join(path, head, path);
}

static bool is_dots(const char *name, size_t length, size_t dots) {
  return length == dots && name[0] == '.' && name[length - 1] == '.';
}

bool __lbox_tidy(char *path) {
  bool is_direct = true;
  char *end = path;
  for (const char *rest = path; *rest;) {
    char *name = end + 1;
    for (*end++ = *rest++; *rest && *rest != '/';)
      *end++ = *rest++;
    is_direct &= !is_dots(name, end - name, 2);
    if (end == name || is_dots(name, end - name, 1))
      end = name - 1;
  }
  end[end == path] = 0;
  return is_direct;
}

long __lbox_open_real(const char *path, unsigned flags) {
  struct open_how how = {flags | O_PATH | O_CLOEXEC, 0, RESOLVE_NO_SYMLINKS};
  return KERNEL(openat2, AT_FDCWD, (long)path, (long)&how, sizeof how);
}

/*
 * The length of the link's text, or 0 if it is no link: the path may not even
 * exist, which whoever opens it will hear. The kernel's links tell of the root.
 */
static long read_link(const char *path, char *text) {
  long fd = __lbox_open_real(path, O_NOFOLLOW);
  if (failed(fd))
    return fd == -EMFILE || fd == -ENFILE ? fd : 0;
  long length = KERNEL(readlinkat, fd, (long)"", (long)text, PATH_MAX - 1);
  if (failed(length))
    length = 0;
  else if (__lbox_is_kernels(fd))
    length = -EPERM;
  else
    text[length] = 0;
  KERNEL(close, fd);
  return length;
}

static long require_folder(const char *path) {
  long fd = __lbox_open_real(path, O_DIRECTORY);
  return failed(fd) ? fd : KERNEL(close, fd);
}

/* What is done has no slash at its end, so for "/" it is empty. */
static long walk(char *path, bool follows, step_check *check,
                 struct lbox_compartment *c) {
  PROBE_FRAME();
  char done[PATH_MAX] = "", link[PATH_MAX];
  unsigned links = 0;
  for (const char *rest = path; *(rest += strspn(rest, "/"));) {
    const char *name = rest;
    size_t length = strcspn(name, "/"), used = strlen(done);
    rest += length;
    if (is_dots(name, length, 1) || (is_dots(name, length, 2) && !used))
      continue;

    long result = 0;
    bool goes_up = is_dots(name, length, 2);
    if (goes_up) {
      result = require_folder(done);
    } else {
      if (used + 1 + length >= PATH_MAX)
        return -ENAMETOOLONG;
      done[used] = '/';
      *(char *)mempcpy(done + used + 1, name, length) = 0;
      if (!*rest && !follows)
        break;
      result =
          !check || check(c, done, STEP_ENTER) ? read_link(done, link) : -EPERM;
      if (!result)
        continue;
    }
    if (!failed(result) && check && !check(c, done, STEP_TURN))
      result = -EPERM;
    if (failed(result)) {
      join(path, done, goes_up ? name : rest + !!*rest);
      return result;
    }

    *(!goes_up && link[0] == '/' ? done : strrchr(done, '/')) = 0;
    if (goes_up)
      continue;
    if (++links > MAX_LINKS)
      return -ELOOP;
    if ((result = join(path, link, rest)))
      return result;
    rest = path;
  }
  return join(path, done[0] ? done : "/", "");
}

/* A handler that jumped out would leave a descriptor open. */
long __lbox_walk(char *path, bool follows, step_check *check,
                 struct lbox_compartment *c) {
  begin_critical(__lbox_self);
  long error = walk(path, follows, check, c);
  end_critical(__lbox_self);
  return error;
}
