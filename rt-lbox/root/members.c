/* SPDX-License-Identifier: MIT */
/*
 * Copies the buffers and strings that the elements of a buffer point to, once
 * the elements themselves have crossed. A count is read from the root's side of
 * the pair, where no one else can change it.
 */
#include "rt-lbox/root/kept.h"
#include "rt-lbox/root/passage.h"
#include "rt-lbox/root/room.h"
#include <string.h>

/* One member of one element, in the root's memory. */
struct note {
  uintptr_t original, copy;
  size_t count;
};

/* Visits each member f of each element, which is this far into the buffer. */
#define FOR_EACH_MEMBER(v, count, at, f)                                       \
  for (size_t at = 0; (at) != (count) * (v)->size; (at) += (v)->size)          \
    for (const struct lbox_field *f = (v)->fields; /* NOLINT */                \
         (f) != (v)->fields + (v)->field_count; (f)++)                         \
      if ((f)->kind == LBOX_FIELD_MEMBER)

static size_t count_of(const struct lbox_member *m, uintptr_t element) {
  if (!m->count_size)
    return m->count;
  uint64_t count = 0;
  memcpy(&count, (const char *)element + m->count, m->count_size);
  unsigned spare_bits = 8 * (sizeof count - m->count_size);
  return m->count_is_signed
             ? (size_t)((int64_t)(count << spare_bits) >> spare_bits)
             : count;
}

static uintptr_t roots_side(const struct lbox_value *v, uintptr_t original,
                            uintptr_t copy) {
  return v->caller == LBOX_LABEL_TOP ? original : copy;
}

/* Fills in the notes, and returns the room that their copies need. */
static size_t survey(const struct lbox_value *v, uintptr_t original,
                     uintptr_t copy, size_t count, struct note *n) {
  size_t total = 0;
  FOR_EACH_MEMBER (v, count, at, f) {
    struct passage p = inward(f->member->value);
    bool ends_list = (v->flags & LBOX_COPY_LIST) && at == (count - 1) * v->size;
    *n = (struct note){ends_list ? 0 : read_word(original + at + f->offset), 0,
                       count_of(f->member, roots_side(v, original, copy) + at)};
    size_t size;
    if (n->original) {
      if (!measure(p, n->original, protection_for(p.value), &n->count, &size))
        return 0;
      total += size + alignment_of(p.value);
      if (total > range_size(p.receiver->heap.range))
        return refuse_for_memory(p, total);
    }
    n++;
  }
  return total;
}

static void copy_in(const struct lbox_value *v, uintptr_t copy, size_t count,
                    struct note *n, uintptr_t end, uintptr_t owner) {
  FOR_EACH_MEMBER (v, count, at, f) {
    struct passage p = inward(f->member->value);
    size_t size = n->count * p.value->size;
    if (n->original && !__lbox_failed) {
      n->copy = end ? end = place_below(p.value, end, n->original, size)
                    : __lbox_keep_copy(p, owner, n->original, size);
      if (!n->copy)
        refuse_for_memory(p, size);
      else if (p.value->flags & LBOX_COPY_IN)
        copy_elements(p, n->copy, n->original, n->count, false);
      else
        memset((void *)n->copy, 0, size);
    }
    write_word(copy + at + f->offset, n++->copy);
  }
}

/* Takes two places in the undo log. Returns what the next function needs. */
struct note *__lbox_stage_members(const struct lbox_value *v,
                                  uintptr_t original, uintptr_t copy,
                                  size_t count, uintptr_t owner) {
  struct passage p = inward(v);
  struct undo *for_notes = push_undo(__lbox_self, &__lbox_root);
  struct undo *for_copies = push_undo(__lbox_self, p.receiver);
  if (!copy || __lbox_failed)
    return NULL;
  size_t size = (count * v->field_count + 1) * sizeof(struct note);
  uintptr_t end = make_room(for_notes, &__lbox_root, size).end;
  if (!end)
    return (struct note *)refuse_for_memory(p, size);
  struct note *notes =
      (struct note *)((end - size + _Alignof(struct note) - 1) &
                      -_Alignof(struct note));

  begin_copying(p.sender);
  size = survey(v, original, copy, count, notes);
  bool is_kept =
      (v->flags & (LBOX_COPY_KEPT | LBOX_COPY_OUT)) == LBOX_COPY_KEPT;
  end = 0;
  if (!__lbox_failed && !is_kept &&
      !(end = make_room(for_copies, p.receiver, size + 1).end))
    refuse_for_memory(p, size);
  if (!__lbox_failed)
    copy_in(v, copy, count, notes, end, owner);
  end_copying(p.sender);
  return notes;
}

/* Copies a member's buffer back, and returns the caller's value for it. */
static uintptr_t take_back(const struct lbox_value *member, struct note n,
                           uintptr_t pointer, size_t count) {
  size_t offset = pointer - n.copy, passed = offset / member->size;
  bool is_string = member->flags & LBOX_COPY_STRING;
  bool is_inside = n.copy && offset <= (n.count - is_string) * member->size;
  if (is_inside &&
      (offset % member->size || (!is_string && count > n.count - passed)))
    return REFUSE(outward(member), pointer,
                  "came back with a count of %ld at element %zu of %zu",
                  (long)count, passed, n.count);
  if (member->flags & LBOX_COPY_OUT)
    __lbox_unstage(member, n.original, n.copy, n.count,
                   is_inside && passed ? passed : n.count);
  return is_inside ? n.original + offset
                   : __lbox_pass_returned(member, pointer, count);
}

/*
 * Follows the copying back of the first count elements, or of none if the
 * buffer only goes in. There are no notes if it only comes out.
 */
uintptr_t __lbox_unstage_members(const struct lbox_value *v, uintptr_t original,
                                 uintptr_t copy, size_t count,
                                 const struct note *notes) {
  struct lbox_compartment *other = far_side(inward(v));
  if (!original || !copy || !count)
    return 0;
  FOR_EACH_MEMBER (v, count, at, f) {
    const struct lbox_member *m = f->member;
    struct note n = notes ? *notes++ : (struct note){0};
    if (!(v->flags & LBOX_COPY_OUT)) {
      if (__lbox_failed)
        return 0;
      if (m->value->flags & LBOX_COPY_OUT)
        __lbox_unstage(m->value, n.original, n.copy, n.count, n.count);
      continue;
    }
    begin_copying(other);
    uintptr_t pointer = read_word(copy + at + f->offset);
    pointer = __lbox_failed
                  ? 0
                  : take_back(m->value, n, pointer,
                              count_of(m, roots_side(v, original, copy) + at));
    begin_copying(other);
    /* A count that was not accepted has already reached the caller. */
    if (__lbox_failed)
      memset((char *)original + at + m->count, 0, m->count_size);
    else
      write_word(original + at + f->offset, pointer);
    end_copying(other);
  }
  return 0;
}
