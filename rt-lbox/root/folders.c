/* SPDX-License-Identifier: MIT */
/*
 * A grant is a real path, fixed when it is made. The runtime keeps no
 * descriptor for it, which the root might close, and it need not exist yet.
 *
 * The names on the way to a grant can be seen, as realpath needs, and cannot be
 * moved: that would take a read-only folder out from under its grant, or aim a
 * grant elsewhere in the next run.
 */
#include "rt-lbox/root/folders.h"
#include "rt-lbox/root/arguments.h"
#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/lock.h"
#include "rt-lbox/root/memory.h"
#include "rt-lbox/root/report.h"
#include "rt-lbox/root/walk.h"
#include <fcntl.h>

enum {
  /* Also for the links and turns on the way to a grant, which have no rights.
   */
  MAX_PLACES = 4 * LBOX_MAX_GRANTS,
  READ_WRITE = MAY_READ | MAY_WRITE | MAY_ALTER | MAY_REMOVE | MAY_MOVE,
};

/* It only grows, so readers take no lock. */
struct places {
  _Atomic size_t count;
  size_t text_size;
  struct place {
    const char *path;
    _Atomic unsigned rights;
  } all[MAX_PLACES];
  char text[MAX_PLACES * PATH_MAX];
};

static const struct {
  const char *path;
  unsigned rights;
} devices[] = {{"/dev/null", MAY_READ | MAY_WRITE},
               {"/dev/zero", MAY_READ},
               {"/dev/random", MAY_READ},
               {"/dev/urandom", MAY_READ}};

static unsigned device_rights_at(const char *path) {
  unsigned rights = 0;
  for (size_t i = 0; i != sizeof devices / sizeof *devices; i++)
    if (is_within(devices[i].path, path))
      rights |=
          MAY_SEE | (strcmp(devices[i].path, path) ? 0 : devices[i].rights);
  return rights;
}

bool __lbox_comes_with_folders(const char *path, unsigned need) {
  return device_rights_at(path) & need;
}

bool __lbox_leads_to_cwd(const char *path) {
  PROBE_FRAME();
  char cwd[PATH_MAX];
  return !__lbox_name_folder(AT_FDCWD, cwd) && is_within(cwd, path);
}

unsigned __lbox_rights_at(const struct lbox_compartment *c, const char *path) {
  const struct places *places = c->places;
  const char *innermost = NULL;
  unsigned inherited = 0, own = 0, withheld = 0;
  for (size_t i = 0, count = places ? places->count : 0; i != count; i++) {
    const struct place *p = &places->all[i];
    unsigned rights = p->rights;
    bool is_inside = is_within(path, p->path);
    if (is_inside && (rights & MAY_READ) &&
        (!innermost || is_within(p->path, innermost))) {
      innermost = p->path;
      inherited = MAY_SEE | (rights & READ_WRITE);
    }
    if (!is_within(p->path, path))
      continue;
    own |= MAY_SEE | (is_inside ? rights & ~READ_WRITE : 0);
    withheld |= MAY_MOVE | (is_inside && !rights ? MAY_REMOVE : 0);
  }
  /* A server removes its socket before it binds it again. */
  if (own & MAY_LISTEN)
    own |= MAY_REMOVE;
  if (innermost ? is_within(path, "/dev") : c->has_folders)
    own |= device_rights_at(path);

  unsigned rights = (inherited & ~withheld) | own;
  if (!rights && may_call(c, SYS_getcwd) && __lbox_leads_to_cwd(path))
    return MAY_SEE;
  return rights;
}

static bool add_place(struct lbox_compartment *c, const char *path,
                      unsigned rights) {
  __lbox_lock();
  if (!c->places)
    c->places = __lbox_map_records(sizeof(struct places));
  struct places *places = c->places;
  size_t i = 0;
  while (i != places->count && strcmp(places->all[i].path, path) != 0)
    i++;
  if (i != MAX_PLACES)
    places->all[i].rights |= rights;
  if (i != MAX_PLACES && i == places->count) {
    size_t size = strlen(path) + 1;
    places->all[i].path = memcpy(places->text + places->text_size, path, size);
    places->text_size += size;
    places->count++;
  }
  __lbox_unlock();
  return i != MAX_PLACES;
}

static bool note_turn(struct lbox_compartment *c, const char *path,
                      enum step step) {
  return step != STEP_TURN || add_place(c, path, 0);
}

static long grant(struct lbox_compartment *c, const char *name,
                  unsigned rights) {
  char path[PATH_MAX];
  if (!memccpy(path, name, 0, sizeof path))
    return -ENAMETOOLONG;
  long error = __lbox_make_absolute(AT_FDCWD, path);
  if (error || (error = __lbox_walk(path, true, note_turn, c)))
    return error;
  if (!add_place(c, path, rights))
    return -ENOSPC;
  if (rights & MAY_READ) {
    c->has_folders = true;
    allow_call(c, SYS_getcwd);
  }
  return 0;
}

static void grant_or_stop(struct lbox_compartment *c, const char *name,
                          unsigned rights) {
  long error = grant(c, name, rights);
  if (error)
    __lbox_stop("cannot follow the path '%s' in the policy of compartment "
                "'%s': %s",
                name, c->name, strerror((int)-error));
}

void __lbox_grant_paths(struct lbox_compartment *c) {
  const struct lbox_policy *p = c->policy;
  for (size_t i = 0; i != p->folder_count; i++)
    grant_or_stop(c, p->folders[i].path,
                  p->folders[i].is_writable ? READ_WRITE : MAY_READ);
  for (size_t i = 0; i != p->socket_count; i++)
    if (p->sockets[i].protocol == LBOX_UNIX)
      grant_or_stop(c, p->sockets[i].path,
                    p->sockets[i].listens ? MAY_LISTEN : MAY_CONNECT);
}

int lbox_grant_folder(lbox_t c, const char *path, bool writable) {
  if (!c || is_root(c) || !path)
    return report_error(-EINVAL);
  long error = KERNEL(faccessat2, AT_FDCWD, (long)path, F_OK, AT_EACCESS);
  return report_error(error ? error
                            : grant(c, path, writable ? READ_WRITE : MAY_READ));
}
