/* SPDX-License-Identifier: MIT */
/*
 * Turns the paths that a run uses into few grants. A file stands for its
 * folder, since the next run may use another name there, and a folder absorbs
 * what is below it and needs no more.
 */
#include "rt-lbox/learn/notes.h"
#include "rt-lbox/root/arguments.h"
#include "rt-lbox/root/folders.h"
#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/learn.h"
#include "rt-lbox/root/walk.h"
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

/* With more, nobody would read the policy. */
enum { MAX_FOLDERS = 256 };

const char *__lbox_spell_path(const char *path) {
  if (!__lbox_first_folder[1] || !is_within(path, __lbox_first_folder))
    return path;
  path += strlen(__lbox_first_folder);
  return *path ? path + 1 : ".";
}

static void cut_to_parent(char *path) {
  char *slash = strrchr(path, '/');
  slash[slash == path] = 0;
}

static bool is_folder(enum note_kind kind) {
  return kind == NOTE_READ || kind == NOTE_WRITE;
}

static bool writes(enum note_kind kind) {
  return kind == NOTE_WRITE || kind == NOTE_REMOVAL;
}

static bool absorbs(struct note folder, struct note other) {
  return is_folder(folder.kind) && other.kind >= NOTE_READ &&
         (writes(folder.kind) || !writes(other.kind)) &&
         is_within(other.text, folder.text);
}

static void add_path(struct notes *notes, struct note note, size_t size) {
  FOR_EACH_NOTE (n, notes)
    if (absorbs(*n, note))
      return;
  for (size_t i = notes->count; i--;)
    if (absorbs(note, notes->all[i]))
      __lbox_drop_note(notes, &notes->all[i]);
  __lbox_add_note(notes, note, size);
}

static void add_parent(struct notes *notes, char *path, bool is_writable) {
  do
    cut_to_parent(path);
  while (!__lbox_is_text(__lbox_spell_path(path)));
  add_path(notes, (struct note){is_writable ? NOTE_WRITE : NOTE_READ, 0, path},
           strlen(path) + 1);
}

static size_t depth_of(const char *path) {
  size_t depth = 0;
  while (*path)
    depth += *path++ == '/';
  return depth;
}

static void widen_if_crowded(struct notes *notes, char *buffer) {
  while (__lbox_count_notes(notes, NOTE_READ, NOTE_LINK) > MAX_FOLDERS) {
    const struct note *deepest = &notes->all[notes->count - 1];
    FOR_EACH_NOTE (n, notes)
      if (n->kind >= NOTE_READ && depth_of(n->text) > depth_of(deepest->text))
        deepest = n;
    memccpy(buffer, deepest->text, 0, PATH_MAX);
    notes->is_widened = true;
    add_parent(notes, buffer, writes(deepest->kind));
  }
}

/* These hold too much to be given for the sake of one file. */
static bool is_in_crowded_folder(const char *path) {
  size_t length = strrchr(path, '/') - path;
  return !length || (length == strlen("/dev") &&
                     (is_within(path, "/dev") || is_within(path, "/etc")));
}

/* The kind of note, and whether it is about the path's folder instead. */
static enum note_kind classify(const char *path, unsigned need,
                               bool *is_of_parent) {
  struct stat file = {0};
  bool exists = !KERNEL(newfstatat, AT_FDCWD, (long)path, (long)&file,
                        AT_SYMLINK_NOFOLLOW);
  if (need & (MAY_CONNECT | MAY_LISTEN))
    return need == MAY_CONNECT ? NOTE_CONNECT : NOTE_LISTEN;
  if (need == MAY_SEE && !S_ISREG(file.st_mode))
    return S_ISLNK(file.st_mode) ? NOTE_LINK : NOTE_LOOK;
  if (__lbox_comes_with_folders(path, need))
    return NOTE_DEVICE;
  if (need == MAY_REMOVE && (!exists || S_ISSOCK(file.st_mode)))
    return NOTE_REMOVAL;
  *is_of_parent =
      need == MAY_MOVE || (!is_in_crowded_folder(path) &&
                           (need == MAY_REMOVE || !S_ISDIR(file.st_mode)));
  return need & (MAY_SEE | MAY_READ) ? NOTE_READ : NOTE_WRITE;
}

bool __lbox_learn_path(struct lbox_compartment *c, const char *path,
                       unsigned need) {
  PROBE_FRAME();
  if (need == MAY_SEE && __lbox_leads_to_cwd(path))
    return __lbox_learn_call(c, SYS_getcwd);
  bool is_of_parent = false;
  enum note_kind kind = classify(path, need, &is_of_parent);
  char text[2 * PATH_MAX];
  char *target = memccpy(text, path, 0, PATH_MAX);
  size_t size = target - text;
  if (kind == NOTE_LINK) {
    /* If it cannot be followed, its folder will have to do. */
    is_of_parent = __lbox_walk(memcpy(target, path, size), true, NULL, NULL);
    size += strlen(target) + 1;
  }
  if (!__lbox_is_text(__lbox_spell_path(path))) {
    if (kind < NOTE_READ)
      return false;
    is_of_parent = true;
  }

  struct notes *notes = __lbox_lock_notes(c);
  if (is_of_parent)
    add_parent(notes, text, writes(kind));
  else
    add_path(notes, (struct note){kind, 0, text}, size);
  widen_if_crowded(notes, text);
  __lbox_unlock_notes();
  return true;
}

static struct path_grant grants[MAX_NOTES];
static size_t grant_count;

static void grant(enum note_kind kind, const char *real) {
  grants[grant_count++] = (struct path_grant){kind, real, NULL};
}

/* The first grant that is at the path, or that it is on the way to. */
static struct path_grant *grant_beyond(const char *path) {
  for (size_t i = 0; i != grant_count; i++)
    if (is_within(grants[i].real, path))
      return &grants[i];
  return NULL;
}

static bool leads_anywhere(const struct notes *notes, const char *path) {
  FOR_EACH_NOTE (n, notes)
    if (n->kind == NOTE_LINK && is_within(n->text, path))
      return true;
  return grant_beyond(path);
}

static bool has_grant(enum note_kind kind, const char *path) {
  for (size_t i = 0; i != grant_count; i++)
    if (grants[i].kind == kind && is_within(path, grants[i].real))
      return true;
  return false;
}

/* A compartment may pass a link if the path of one of its grants does. */
static void spell_through(const char *link, char *spelling) {
  const char *target = link + strlen(link) + 1;
  struct path_grant *g = grant_beyond(target);
  if (!g || g->spelling) {
    grant(g                               ? g->kind
          : has_grant(NOTE_WRITE, target) ? NOTE_WRITE
                                          : NOTE_READ,
          g ? g->real : target);
    g = &grants[grant_count - 1];
  }
  snprintf(spelling, PATH_MAX, "%s%s", __lbox_spell_path(link),
           g->real + (target[1] ? strlen(target) : 0));
  g->spelling = spelling;
}

static int by_spelling(const void *left, const void *right) {
  const struct path_grant *a = left, *b = right;
  int order = strcmp(a->spelling, b->spelling);
  return order ? order : (int)a->kind - (int)b->kind;
}

size_t __lbox_choose_paths(const struct notes *notes,
                           const struct path_grant **chosen) {
  static char spellings[MAX_FOLDERS + 1][PATH_MAX];
  grant_count = 0;
  FOR_EACH_NOTE (n, notes)
    if (n->kind >= NOTE_CONNECT && n->kind <= NOTE_WRITE)
      grant(n->kind, n->text);
    else if (n->kind == NOTE_REMOVAL && !has_grant(NOTE_LISTEN, n->text))
      grant(NOTE_WRITE, n->text);
  /* Backwards, a path comes before the folders that lead to it. */
  for (const struct note *n = notes->all + notes->count; n-- != notes->all;)
    if (n->kind == NOTE_LOOK && !leads_anywhere(notes, n->text))
      grant(NOTE_READ, __lbox_comes_with_folders(n->text, MAY_SEE) ? "/dev/null"
                                                                   : n->text);
  size_t links = 0;
  FOR_EACH_NOTE (n, notes)
    if (n->kind == NOTE_LINK)
      spell_through(n->text, spellings[links++]);

  bool has_folder = false;
  for (size_t i = 0; i != grant_count; i++)
    has_folder |= is_folder(grants[i].kind);
  FOR_EACH_NOTE (n, notes)
    if (n->kind == NOTE_DEVICE && !has_folder)
      grant(NOTE_READ, n->text);

  for (size_t i = 0; i != grant_count; i++)
    if (!grants[i].spelling)
      grants[i].spelling = __lbox_spell_path(grants[i].real);
  qsort(grants, grant_count, sizeof *grants, by_spelling);
  *chosen = grants;
  return grant_count;
}
