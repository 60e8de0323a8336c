/* SPDX-License-Identifier: MIT */
/*
 * Checks and copies what crosses a gate. The root's stubs and gates call this.
 *
 * A copy is made in the callee's transfer area, which is a stack that only the
 * root pushes and pops. It grows down from a guard page, so the first buffer of
 * a call cannot be overrun by more than its alignment. Every address comes from
 * the root's own records, and each value is read from the other side once.
 */
#define _GNU_SOURCE
#include "rt-lbox/root/functions.h"
#include "rt-lbox/root/kernel.h"
#include "rt-lbox/root/memory.h"
#include "rt-lbox/root/report.h"
#include <string.h>
#include <sys/mman.h>

/* A larger copy gives its pages back. A smaller leaves them for the next call.
 */
#define MAX_KEPT_SIZE (64UL << 20)
/* A copy is aligned as its original was, up to this. */
#define KEPT_ALIGNMENT 16UL

/* One direction of one value. */
struct passage {
  const struct lbox_value *value;
  const struct lbox_compartment *sender, *receiver;
};

static struct passage inward(const struct lbox_value *v) {
  return (struct passage){v, __lbox_by_label[v->caller],
                          __lbox_by_label[v->callee]};
}

static struct passage outward(const struct lbox_value *v) {
  return (struct passage){v, __lbox_by_label[v->callee],
                          __lbox_by_label[v->caller]};
}

#define REFUSE(p, address, format, ...)                                        \
  __lbox_violation((p).sender, address, "%s of '%s' " format, (p).value->name, \
                   (p).value->entry, ##__VA_ARGS__)

static void check_range(struct passage p, uintptr_t start, size_t size,
                        int protection) {
  if (!can_access(p.sender, start, size, protection))
    REFUSE(p, start + __lbox_extent(p.sender, start, size, protection),
           "points to memory that the compartment cannot %s",
           protection & PROT_WRITE ? "write" : "read");
}

static uintptr_t pass_pointer(struct passage p, const struct lbox_field *field,
                              uintptr_t pointer) {
  if (!pointer)
    return 0;
  if (!field->signature) {
    check_range(p, pointer, field->size, PROT_READ);
    return pointer;
  }
  /* No function is there, and interfaces use it as a flag. */
  if (pointer == UINTPTR_MAX)
    return pointer;
  uintptr_t translated =
      __lbox_translate(pointer, field->signature, p.sender, p.receiver);
  if (!translated)
    REFUSE(p, pointer,
           "is not an entry of that type which both '%s' and '%s' may call; "
           "mark the function with LBOX_CALLBACK",
           p.sender->name, p.receiver->name);
  return translated;
}

uintptr_t __lbox_pass_pointer(const struct lbox_value *v, uintptr_t pointer) {
  return pass_pointer(v->flags & LBOX_COPY_IN ? inward(v) : outward(v),
                      v->fields, pointer);
}

/* Copies bytes start to end of one element. */
static void copy_data(unsigned char *to, const unsigned char *from,
                      const unsigned char *mask, size_t start, size_t end) {
  if (!mask) {
    memcpy(to + start, from + start, end - start);
    return;
  }
  for (size_t i = start; i != end; i++)
    to[i] = from[i] & mask[i];
}

/*
 * If to holds what was copied in, a pointer that comes back unchanged is the
 * receiver's own, and needs no check.
 */
static void copy_elements(struct passage p, unsigned char *to,
                          const unsigned char *from, size_t count,
                          bool holds_original) {
  const struct lbox_value *v = p.value;
  if (!v->mask && !v->field_count) {
    memcpy(to, from, count * v->size);
    return;
  }
  for (; count; count--, to += v->size, from += v->size) {
    size_t done = 0;
    for (const struct lbox_field *f = v->fields;
         f != v->fields + v->field_count; f++) {
      copy_data(to, from, v->mask, done, f->offset);
      uintptr_t pointer;
      memcpy(&pointer, from + f->offset, sizeof pointer);
      /* The compiler must not read it again after the check. */
      __asm__("" : "+r"(pointer));
      if (f->signature || !holds_original ||
          memcmp(to + f->offset, &pointer, sizeof pointer))
        pointer = pass_pointer(p, f, pointer);
      memcpy(to + f->offset, &pointer, sizeof pointer);
      done = f->offset + sizeof pointer;
    }
    copy_data(to, from, v->mask, done, v->size);
  }
}

/* Returns the callee's copy of the caller's buffer. */
uintptr_t __lbox_stage(const struct lbox_value *v, uintptr_t original,
                       size_t count) {
  struct passage p = inward(v);
  if (!original) {
    if (v->flags & LBOX_COPY_REQUIRED)
      REFUSE(p, 0, "is at a null address");
    return 0;
  }

  uintptr_t *top = &__lbox_transfer_top[v->callee];
  size_t alignment = v->align > KEPT_ALIGNMENT ? v->align : KEPT_ALIGNMENT;
  size_t room = *top - p.receiver->transfer_floor, size;
  room = room > alignment ? room - alignment : 0;
  if ((v->flags & LBOX_COPY_STRING) &&
      !(count = __lbox_string_size(p.sender, original, room)))
    REFUSE(p, original,
           "is not a string that the compartment can read to its end");
  if (__builtin_mul_overflow(count, v->size, &size) || size > room)
    REFUSE(p, 0, "has a count of %ld, and there is room to copy 0 to %zu bytes",
           (long)count, room);
  check_range(p, original, size,
              v->flags & LBOX_COPY_OUT ? PROT_WRITE : PROT_READ);

  size_t offset = original & (KEPT_ALIGNMENT - 1) & -v->align;
  *top = ((*top - size - offset) & -alignment) + offset;
  unsigned char *copy = (unsigned char *)*top;
  if (v->flags & LBOX_COPY_IN)
    copy_elements(p, copy, (const unsigned char *)original, count, false);
  else
    memset(copy, 0, size);
  /* The sender may have changed the string since it was measured. */
  if (v->flags & LBOX_COPY_STRING)
    copy[count - 1] = 0;
  return (uintptr_t)copy;
}

/* Copies length elements back into the caller's buffer. */
uintptr_t __lbox_unstage(const struct lbox_value *v, uintptr_t original,
                         uintptr_t copy, size_t capacity, size_t length) {
  if (!original)
    return 0;
  if (length > capacity)
    REFUSE(outward(v), 0,
           "came back with a length of %ld, and its capacity is %zu",
           (long)length, capacity);
  /* The caller may have run since, and unmapped it. */
  check_range(inward(v), original, length * v->size, PROT_WRITE);
  copy_elements(outward(v), (unsigned char *)original,
                (const unsigned char *)copy, length, v->flags & LBOX_COPY_IN);

  size_t size = capacity * v->size;
  if (size > MAX_KEPT_SIZE)
    KERNEL(madvise, page_up(copy), page_down(copy + size) - page_up(copy),
           MADV_DONTNEED);
  return 0;
}
