/* SPDX-License-Identifier: MIT */
/*
 * Keeps the notes, and the file true to them. It is written whenever they
 * change, so it is there however the program ends.
 */
#define _GNU_SOURCE
#include "rt-lbox/learn/notes.h"
#include "rt-lbox/root/files.h"
#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/learn.h"
#include "rt-lbox/root/lock.h"
#include "rt-lbox/root/report.h"
#include "rt-lbox/root/walk.h"
#include <fcntl.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/select.h>
#include <sys/stat.h>

enum { TEXT_SIZE = 64 << 20 };

/* From the linker. */
extern const char *const __lbox_learned_file;

char __lbox_first_folder[PATH_MAX];
static char file[PATH_MAX];

static struct shared {
  /* The process that is using the rest, or 0. */
  _Atomic long user;
  bool has_changed, has_complained;
  size_t text_size;
  char text[TEXT_SIZE];
  struct notes notes[];
} *shared;

struct notes *__lbox_notes_of(const struct lbox_compartment *c) {
  return &shared->notes[c->index];
}

struct notes *__lbox_lock_notes(const struct lbox_compartment *c) {
  __lbox_lock();
  long self = KERNEL(getpid, 0), user = 0;
  while (!atomic_compare_exchange_strong(&shared->user, &user, self)) {
    /* It may have been killed meanwhile. */
    if (user != self && KERNEL(kill, user, 0) != -ESRCH)
      user = 0;
    KERNEL(sched_yield, 0);
  }
  return __lbox_notes_of(c);
}

static void note_peak(size_t *peak, size_t value) {
  if (value > *peak) {
    *peak = value;
    shared->has_changed = true;
  }
}

static void note_peaks(void) {
  FOR_EACH_COMPARTMENT (c) {
    note_peak(&__lbox_notes_of(c)->heap_peak, c->heap_peak);
    note_peak(&__lbox_notes_of(c)->file_peak, c->file_peak);
  }
}

void __lbox_unlock_notes(void) {
  if (shared->has_changed) {
    note_peaks();
    long error = __lbox_write_policy(file);
    if (error && !shared->has_complained)
      __lbox_say("lbox: cannot bring '%s' up to date: %s\n", file,
                 strerror((int)-error));
    shared->has_changed = shared->has_complained = error;
  }
  shared->user = 0;
  __lbox_unlock();
}

static long compare(const struct note *a, const struct note *b) {
  if (a->kind != b->kind)
    return (long)a->kind - (long)b->kind;
  return a->number != b->number ? a->number - b->number
                                : strcmp(a->text, b->text);
}

void __lbox_add_note(struct notes *notes, struct note note, size_t size) {
  struct note *at = notes->all, *end = notes->all + notes->count;
  while (at != end && compare(at, &note) < 0)
    at++;
  if (at != end && !compare(at, &note))
    return;
  if (__lbox_count_notes(notes, note.kind, note.kind) == LBOX_MAX_GRANTS ||
      notes->count == MAX_NOTES || size > TEXT_SIZE - shared->text_size)
    __lbox_stop("compartment '%s' needs more than a policy can hold, which is "
                "%d items in a list; '%s' has what was learned so far",
                __lbox_all[notes - shared->notes].name, LBOX_MAX_GRANTS, file);
  note.text = memcpy(shared->text + shared->text_size, note.text, size);
  shared->text_size += size;
  memmove(at + 1, at, (end - at) * sizeof *at);
  *at = note;
  notes->count++;
  shared->has_changed = true;
}

void __lbox_drop_note(struct notes *notes, const struct note *note) {
  size_t index = note - notes->all;
  memmove(&notes->all[index], note + 1,
          (--notes->count - index) * sizeof *note);
}

size_t __lbox_count_notes(const struct notes *notes, enum note_kind first,
                          enum note_kind last) {
  size_t count = 0;
  FOR_EACH_NOTE (n, notes)
    count += n->kind >= first && n->kind <= last;
  return count;
}

/* The file is replaced by renaming, which must not befall a link or a device.
 */
static long find_file(void) {
  if (!memccpy(file, __lbox_learned_file, 0, sizeof file))
    return -ENAMETOOLONG;
  long error = __lbox_name_folder(AT_FDCWD, __lbox_first_folder);
  if (error || (error = __lbox_make_absolute(AT_FDCWD, file)) ||
      (error = __lbox_walk(file, true, NULL, NULL)))
    return error;
  struct stat status = {0};
  if (!KERNEL(newfstatat, AT_FDCWD, (long)file, (long)&status, 0) &&
      !S_ISREG(status.st_mode))
    __lbox_stop("cannot write a policy to '%s': it is not a regular file",
                file);
  return 0;
}

void __lbox_begin_learning(void) {
  long memory = KERNEL(
      mmap, 0, sizeof *shared + __lbox_count * sizeof *shared->notes,
      PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1);
  long error = failed(memory) ? memory : find_file();
  if (!error) {
    shared = (struct shared *)memory;
    error = __lbox_write_policy(file);
  }
  if (error)
    __lbox_stop("cannot write a policy to '%s': %s", __lbox_learned_file,
                strerror((int)-error));
  for (int fd = 0; fd != FD_SETSIZE; fd++)
    __lbox_place_if_open(fd);
  __lbox_say("lbox: this is a learning run: compartments get whatever a policy "
             "could grant, and '%s' records it\n",
             __lbox_learned_file);
}

void __lbox_end_learning(void) {
  if (!shared || !__lbox_self)
    return;
  __lbox_lock_notes(__lbox_all);
  note_peaks();
  __lbox_unlock_notes();
}
