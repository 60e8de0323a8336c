/* SPDX-License-Identifier: MIT */
/*
 * Copies of libpng's chunks, which last as long as their info. Asking again for
 * the same bytes at the same address gives the same copy.
 */
#include "call.h"
#include <search.h>
#include <stdlib.h>
#include <string.h>

struct copy {
  uintptr_t origin;
  size_t size;
  _Alignas(long double) char bytes[];
};

bool lbox_png_fetch(png_const_structp png, void *to, const void *from,
                    size_t size) {
  return !size || lbox_read(png->box, to, from, size) ||
         lbox_png_break(png, LBOX_PNG_BAD_POINTER);
}

static struct copy *make(png_const_structp png, const void *from, size_t size) {
  /* Otherwise a made-up size would take the root's memory. */
  if (size && !lbox_can_access(png->box, from, size)) {
    lbox_png_break(png, LBOX_PNG_BAD_POINTER);
    return NULL;
  }
  struct copy *copy = malloc(sizeof *copy + size + 1);
  if (!copy) {
    lbox_png_break(png, "Out of memory");
    return NULL;
  }
  copy->origin = (uintptr_t)from;
  copy->size = size;
  copy->bytes[size] = 0;
  if (lbox_png_fetch(png, copy->bytes, from, size))
    return copy;
  free(copy);
  return NULL;
}

static int compare(const void *left, const void *right) {
  const struct copy *a = left, *b = right;
  if (a->origin != b->origin)
    return a->origin < b->origin ? -1 : 1;
  if (a->size != b->size)
    return a->size < b->size ? -1 : 1;
  return memcmp(a->bytes, b->bytes, a->size);
}

static void *intern(png_const_structp png, png_const_infop info,
                    struct copy *copy) {
  if (!copy)
    return NULL;
  struct copy **kept = tsearch(copy, &((png_infop)info)->copies, compare);
  if (!kept || *kept != copy)
    free(copy);
  if (!kept)
    lbox_png_break(png, "Out of memory");
  return kept ? (*kept)->bytes : NULL;
}

/* A NUL follows the copy. These return null if they fail. */
void *lbox_png_keep(png_const_structp png, png_const_infop info,
                    const void *from, size_t size) {
  return intern(png, info, make(png, from, size));
}

char *lbox_png_keep_string(png_const_structp png, png_const_infop info,
                           const char *from) {
  /* An aligned piece never reaches into the next page. */
  _Alignas(8) char piece[256];
  size_t length = 0, room, found;
  do {
    uintptr_t at = (uintptr_t)from + length;
    size_t skipped = at % sizeof piece;
    room = sizeof piece - skipped;
    if (!lbox_png_fetch(png, piece + skipped, (void *)at, room))
      return NULL;
    found = strnlen(piece + skipped, room);
    length += found;
  } while (found == room);
  return lbox_png_keep(png, info, from, length);
}

/* adopt replaces the pointers in each item, in the root's copy. */
void *lbox_png_keep_array(png_const_structp png, png_infop info,
                          const void *from, size_t count, size_t size,
                          lbox_png_adopter *adopt) {
  struct copy *copy = make(png, from, count * size);
  for (size_t i = 0; copy && i < count; i++)
    if (!adopt(png, info, copy->bytes + i * size)) {
      free(copy);
      return NULL;
    }
  return intern(png, info, copy);
}

void lbox_png_free_copies(png_infop info) { tdestroy(info->copies, free); }
