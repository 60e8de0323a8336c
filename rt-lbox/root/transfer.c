/* SPDX-License-Identifier: MIT */
/*
 * Checks and copies what crosses a gate. The root's stubs and gates call this.
 *
 * A copy is made in pages that the root mapped for the callee. Copies go down
 * from a guard page, so the first of a call cannot be overrun by more than its
 * alignment. Every address comes from the root's own records, and each value is
 * read from the other side once.
 *
 * A value that is refused is its sender's fault. From then until generated code
 * clears __lbox_failed, nothing more is copied.
 */
#include "rt-lbox/root/functions.h"
#include "rt-lbox/root/handles.h"
#include "rt-lbox/root/lock.h"
#include "rt-lbox/root/memory.h"
#include "rt-lbox/root/recover.h"
#include "rt-lbox/root/report.h"
#include "rt-lbox/root/undo.h"
#include "rt-lbox/root/visit.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* What does not fit in this much gets a mapping of its own. */
#define SMALL_COPIES_SIZE (256UL << 10)
/* A copy is aligned as its original was, up to this. */
#define KEPT_ALIGNMENT 16UL

/* One direction of one value. */
struct passage {
  const struct lbox_value *value;
  struct lbox_compartment *sender, *receiver;
};

static struct passage inward(const struct lbox_value *v) {
  return (struct passage){v, __lbox_by_label[v->caller],
                          __lbox_by_label[v->callee]};
}

static struct passage outward(const struct lbox_value *v) {
  return (struct passage){v, __lbox_by_label[v->callee],
                          __lbox_by_label[v->caller]};
}

/* Returns 0. A gate can always skip the call; a stub needs a value to return.
 */
static __attribute__((noinline, cold)) LBOX_PRINTF(4) uintptr_t
    refuse(const struct lbox_value *v, struct lbox_compartment *culprit,
           uintptr_t address, const char *format, ...) {
  char problem[sizeof culprit->last_fault.facts.cause];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(problem, sizeof problem, format, arguments);
  va_end(arguments);
  __lbox_blame(culprit, LBOX_FAULT_VALUE, address, "%s of '%s' %s", v->name,
               v->entry, problem);
  if (v->caller == LBOX_LABEL_TOP && !(v->flags & LBOX_COPY_RECOVERS))
    __lbox_die_of(culprit);
  __lbox_failed = true;
  return 0;
}

#define REFUSE(p, ...) refuse((p).value, (p).sender, __VA_ARGS__)

static inline bool check_range(struct passage p, uintptr_t start, size_t size,
                               int protection) {
  size_t reached = is_root(p.sender)
                       ? size
                       : __lbox_extent(p.sender, start, size, protection);
  return reached == size ||
         REFUSE(p, start + reached,
                "points to memory that the compartment cannot %s",
                protection & PROT_WRITE ? "write" : "read");
}

static uintptr_t pass_function(struct passage p, uint64_t type,
                               uintptr_t function) {
  /* No function is there, and interfaces use it as a flag. */
  if (function == UINTPTR_MAX)
    return function;
  uintptr_t translated = __lbox_translate(function, type, p.sender, p.receiver);
  return translated ? translated
                    : REFUSE(p, function,
                             "is not an entry of that type which both '%s' and "
                             "'%s' may call; "
                             "mark the function with LBOX_CALLBACK",
                             p.sender->name, p.receiver->name);
}

/*
 * Between siblings, either may be the pointer's owner, which sends and receives
 * it as it is. The root takes nothing but a handle.
 */
static bool is_owned_in_relay(const struct lbox_compartment *c,
                              uintptr_t pointer) {
  return __lbox_callback && __lbox_callback->relays &&
         can_access(c, pointer, 1, PROT_READ);
}

static uintptr_t seal(struct passage p, uint64_t type, uintptr_t pointer) {
  struct undo *u = push_undo_after_reset(__lbox_self, p.receiver);
  if (!pointer || __lbox_unseal(p.receiver, pointer, 0) ||
      is_owned_in_relay(p.receiver, pointer))
    return pointer;
  uintptr_t handle = __lbox_seal(p.receiver, pointer, type, __lbox_self);
  set_undo(u, UNDO_HANDLE, (struct range){handle, 0});
  return handle ? handle : REFUSE(p, 0, "is one handle too many");
}

static uintptr_t unseal(struct passage p, uint64_t type, uintptr_t handle) {
  uintptr_t pointer = __lbox_unseal(p.sender, handle, type);
  if (pointer || is_owned_in_relay(p.sender, handle))
    return pointer ? pointer : handle;
  return REFUSE(p, 0,
                "is not a handle of that type which the compartment holds");
}

static uintptr_t pass_pointer(struct passage p, const struct lbox_field *field,
                              uintptr_t pointer) {
  if (field->kind == LBOX_FIELD_HANDLE && is_root(p.sender))
    return seal(p, field->type, pointer);
  if (!pointer || __lbox_failed)
    return 0;
  if (field->kind == LBOX_FIELD_DATA)
    return check_range(p, pointer, field->size, PROT_READ) ? pointer : 0;
  return field->kind == LBOX_FIELD_HANDLE
             ? unseal(p, field->type, pointer)
             : pass_function(p, field->type, pointer);
}

uintptr_t __lbox_pass_pointer(const struct lbox_value *v, uintptr_t pointer) {
  return pass_pointer(v->flags & LBOX_COPY_IN ? inward(v) : outward(v),
                      v->fields, pointer);
}

/* A copy is aligned like its original, so most of it moves in doublewords. */
static void copy_bytes(unsigned char *to, const unsigned char *from,
                       size_t size) {
  typedef uint64_t __attribute__((may_alias)) word;
  enum { STRIDE = 8 };
  const unsigned char *end = from + size;
  if (((uintptr_t)to - (uintptr_t)from) % sizeof(word) == 0) {
    while (from != end && (uintptr_t)from % sizeof(word))
      *to++ = *from++;
    for (const unsigned char *last =
             from + ((end - from) & -(STRIDE * sizeof(word)));
         from != last;
         to += STRIDE * sizeof(word), from += STRIDE * sizeof(word))
      __builtin_memcpy_inline((word *)to, (const word *)from,
                              STRIDE * sizeof(word));
    for (; (size_t)(end - from) >= sizeof(word);
         to += sizeof(word), from += sizeof(word))
      *(word *)to = *(const word *)from;
  }
  while (from != end)
    *to++ = *from++;
}

/* Copies bytes start to end of one element. */
static void copy_data(unsigned char *to, const unsigned char *from,
                      const unsigned char *mask, size_t start, size_t end) {
  if (!mask) {
    copy_bytes(to + start, from + start, end - start);
    return;
  }
  for (size_t i = start; i != end; i++)
    to[i] = from[i] & mask[i];
}

/*
 * If to holds what was copied in, a pointer that comes back unchanged is the
 * receiver's own, and needs no check.
 */
static __attribute__((noinline)) void
copy_structured(struct passage p, unsigned char *to, const unsigned char *from,
                size_t count, bool holds_original) {
  const struct lbox_value *v = p.value;
  for (; count && !__lbox_failed; count--, to += v->size, from += v->size) {
    size_t done = 0;
    for (const struct lbox_field *f = v->fields;
         f != v->fields + v->field_count; f++) {
      copy_data(to, from, v->mask, done, f->offset);
      uintptr_t pointer;
      __builtin_memcpy(&pointer, from + f->offset, sizeof pointer);
      /* The compiler must not read it again after the check. */
      __asm__("" : "+r"(pointer));
      if (f->kind != LBOX_FIELD_DATA || !holds_original ||
          __builtin_memcmp(to + f->offset, &pointer, sizeof pointer) != 0)
        pointer = pass_pointer(p, f, pointer);
      __builtin_memcpy(to + f->offset, &pointer, sizeof pointer);
      done = f->offset + sizeof pointer;
    }
    copy_data(to, from, v->mask, done, v->size);
  }
}

static inline void copy_elements(struct passage p, uintptr_t to, uintptr_t from,
                                 size_t count, bool holds_original) {
  if (p.value->mask || p.value->field_count)
    copy_structured(p, (unsigned char *)to, (const unsigned char *)from, count,
                    holds_original);
  else
    copy_bytes((unsigned char *)to, (const unsigned char *)from,
               count * p.value->size);
}

/* Free memory for one copy. It is zeroed only if the pages are new. */
struct room {
  uintptr_t end;
  bool is_zeroed;
};

/* The spares are in order, largest first. */
static __attribute__((noinline)) struct room
make_large_room(struct undo *u, struct visit *v, size_t size) {
  begin_critical(__lbox_self);
  unsigned fitting = 0;
  while (fitting != SPARES && range_size(v->spares[fitting]) >= size)
    fitting++;
  struct range mapping;
  if (fitting) {
    mapping = v->spares[fitting - 1];
    memmove(&v->spares[fitting - 1], &v->spares[fitting],
            (SPARES - fitting) * sizeof mapping);
    v->spares[SPARES - 1] = (struct range){0};
  } else {
    mapping = __lbox_map_guarded(u->owner, PAGE_TRANSFER, size);
  }
  set_undo(u, UNDO_MAPPING, mapping);
  end_critical(__lbox_self);
  return (struct room){mapping.end, !fitting};
}

static __attribute__((noinline)) void
map_small_copies(struct lbox_compartment *c, struct visit *v) {
  begin_critical(__lbox_self);
  if (!v->transfer.start) {
    v->transfer = __lbox_map_guarded(c, PAGE_TRANSFER, SMALL_COPIES_SIZE);
    v->top = v->transfer.end;
  }
  end_critical(__lbox_self);
}

/* A handler that comes meanwhile leaves top as it found it. */
static struct room make_room(struct undo *u, struct lbox_compartment *c,
                             size_t size) {
  struct visit *v = visit(c);
  if (!v->transfer.start)
    map_small_copies(c, v);
  uintptr_t top = v->top;
  if (size > top - v->transfer.start)
    return make_large_room(u, v, size);
  set_undo(u, UNDO_COPY, (struct range){top, 0});
  v->top = top - size;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  return (struct room){top, false};
}

static uintptr_t stage(struct passage p, struct undo *u, uintptr_t original,
                       size_t count) {
  const struct lbox_value *v = p.value;
  if ((v->flags & LBOX_COPY_STRING) &&
      !(count = __lbox_string_size(p.sender, original, SIZE_MAX)))
    return REFUSE(p, original,
                  "is not a string that the compartment can read to its end");
  size_t size;
  if (__builtin_mul_overflow(count, v->size, &size) ||
      size > range_size(p.receiver->heap.range))
    return REFUSE(
        p, 0, "has a count of %ld, and there is room to copy 0 to %zu bytes",
        (long)count, range_size(p.receiver->heap.range));
  if (!check_range(p, original, size,
                   v->flags & LBOX_COPY_OUT ? PROT_WRITE : PROT_READ))
    return 0;

  size_t alignment = v->align > KEPT_ALIGNMENT ? v->align : KEPT_ALIGNMENT;
  size_t offset = original & (KEPT_ALIGNMENT - 1) & -v->align;
  struct room room = make_room(u, p.receiver, size + alignment);
  if (!room.end) {
    /* The compartment asked for it, or has filled its own address space. */
    p.sender = is_root(p.sender) ? p.receiver : p.sender;
    REFUSE(p, 0, "needs %zu bytes, and there is no memory for a copy", size);
    return 0;
  }
  uintptr_t copy = ((room.end - size - offset) & -alignment) + offset;
  if (v->flags & LBOX_COPY_IN)
    copy_elements(p, copy, original, count, false);
  else if (!room.is_zeroed)
    memset((void *)copy, 0, size);
  /* The sender may have changed the string since it was measured. */
  if (v->flags & LBOX_COPY_STRING)
    ((char *)copy)[count - 1] = 0;
  return copy;
}

/* A caller that unmaps its buffer meanwhile faults, and the copy reads zeros.
 */
static void end_copying(struct passage p) {
  __lbox_self->copying = NULL;
  if (atomic_load_explicit(&p.sender->is_faulted, memory_order_relaxed))
    __lbox_failed = true;
}

/* Returns the callee's copy of the caller's buffer. */
uintptr_t __lbox_stage(const struct lbox_value *v, uintptr_t original,
                       size_t count) {
  struct passage p = inward(v);
  struct undo *u = push_undo_after_reset(__lbox_self, p.receiver);
  if (__lbox_failed)
    return 0;
  if (!original)
    return v->flags & LBOX_COPY_REQUIRED ? REFUSE(p, 0, "is at a null address")
                                         : 0;
  __lbox_self->copying = p.sender;
  uintptr_t copy = stage(p, u, original, count);
  end_copying(p);
  return copy;
}

/* Copies length elements back into the caller's buffer. */
uintptr_t __lbox_unstage(const struct lbox_value *v, uintptr_t original,
                         uintptr_t copy, size_t capacity, size_t length) {
  if (!original || __lbox_failed)
    return 0;
  if (length > capacity)
    return REFUSE(outward(v), 0,
                  "came back with a length of %ld, and its capacity is %zu",
                  (long)length, capacity);
  /* The caller may have run since, and unmapped it. */
  struct passage p = inward(v);
  if (!check_range(p, original, length * v->size, PROT_WRITE))
    return 0;
  __lbox_self->copying = p.sender;
  copy_elements(outward(v), original, copy, length, v->flags & LBOX_COPY_IN);
  end_copying(p);
  return 0;
}
