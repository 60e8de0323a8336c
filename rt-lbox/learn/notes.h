/* SPDX-License-Identifier: MIT */
/*
 * What a learning run has found that each compartment needs. The children of a
 * fork share these notes, so the policy covers them all.
 */
#ifndef LBOX_LEARN_NOTES_H
#define LBOX_LEARN_NOTES_H

#include "rt-lbox/root/compartment.h"
#include <limits.h>

enum note_kind {
  NOTE_CALL,
  NOTE_DESCRIPTOR,
  /* One of the root's that no policy can name. */
  NOTE_STRAY_DESCRIPTOR,
  NOTE_VARIABLE,
  /* The text is an item of "sockets". */
  NOTE_ADDRESS,

  /* The text of the rest is a real path. */
  NOTE_CONNECT,
  NOTE_LISTEN,
  NOTE_READ,
  NOTE_WRITE,
  /* These become grants only if no other grant brings what they need. */
  NOTE_LOOK,
  NOTE_REMOVAL,
  NOTE_DEVICE,
  /* A second string follows the text: where the link leads. */
  NOTE_LINK,
};

struct note {
  enum note_kind kind;
  long number;
  const char *text;
};

enum { MAX_NOTES = 8 * LBOX_MAX_GRANTS };

/* In order of kind, number and text. */
struct notes {
  size_t count;
  struct note all[MAX_NOTES];
  size_t heap_peak, file_peak;
  /* There were so many folders that some gave way to their parents. */
  bool is_widened;
};

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is declared. */
#define FOR_EACH_NOTE(n, notes)                                                \
  for (const struct note *n = (notes)->all;                                    \
       n != (notes)->all + (notes)->count; n++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The working directory at start-up. */
extern char __lbox_first_folder[PATH_MAX];

/* notes.c */

/* The rest need this. If the notes have changed, the second writes the file. */
struct notes *__lbox_lock_notes(const struct lbox_compartment *c);
void __lbox_unlock_notes(void);

struct notes *__lbox_notes_of(const struct lbox_compartment *c);
/* The text has this many bytes, with its NUL. */
void __lbox_add_note(struct notes *notes, struct note note, size_t size);
void __lbox_drop_note(struct notes *notes, const struct note *note);
size_t __lbox_count_notes(const struct notes *notes, enum note_kind first,
                          enum note_kind last);

/* paths.c */

/* The path as a policy would have it: relative, if it is in the first folder.
 */
const char *__lbox_spell_path(const char *path);

/* An item of "folders", or one of "sockets" with a path. */
struct path_grant {
  enum note_kind kind;
  const char *real, *spelling;
};
/* The fewest that meet the notes, by spelling. They last until the next call.
 */
size_t __lbox_choose_paths(const struct notes *notes,
                           const struct path_grant **grants);

/* output.c */

/* Is it UTF-8, as all that a policy holds must be? */
bool __lbox_is_text(const char *text);
/* Replaces the file, or leaves it as it was and returns an error. */
long __lbox_write_policy(const char *path);

#endif
