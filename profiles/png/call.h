/* SPDX-License-Identifier: MIT */
/*
 * How the root calls libpng. Each call says which callbacks an honest libpng
 * might make meanwhile, and no others are passed on: at other times the
 * application's jmp_buf may be stale, or its stream closed.
 */
#ifndef LBOX_PNG_CALL_H
#define LBOX_PNG_CALL_H

#include "records.h"

enum {
  MAY_WARN = 1 << 0,
  MAY_FAIL = 1 << 1,
  MAY_READ = 1 << 2,
  MAY_WRITE = 1 << 3,
  MAY_FLUSH = 1 << 4,
  MAY_HANDLE_CHUNKS = 1 << 5,
  MAY_TRANSFORM = 1 << 6,
  MAY_REPORT = 1 << 7,
  MAY_DELIVER = 1 << 8,
  MAY_PROGRESS = 1 << 9,

  QUIET = 0,
  WARNS = MAY_WARN,
  FAILS = MAY_WARN | MAY_FAIL,
  READS = FAILS | MAY_READ | MAY_HANDLE_CHUNKS,
  WRITES = FAILS | MAY_WRITE
};

struct call {
  png_structp png;
  void *job;
  unsigned may;
};

/*
 * may is 0 whenever the application's code runs, so it is right after a longjmp
 * that the glue never sees.
 */
extern _Thread_local struct call lbox_png_call;

/* Makes the next call that can fail do so. Returns false. */
bool lbox_png_break(png_const_structp png, const char *why);
/* The same, and fails now. */
_Noreturn void lbox_png_refuse(png_const_structp png, const char *why);

#define LBOX_PNG_BAD_POINTER "libpng gave a pointer to memory that it lacks"

/* After a reset, the library's pointers mean nothing. */
static inline bool is_alive(png_const_structp png) {
#ifdef LBOX_RECOVER
  if (lbox_is_faulted(png->box) || !lbox_open_handle(png->box, png->life))
    return lbox_png_break(png, "libpng's compartment has faulted");
#endif
  (void)png;
  return true;
}

static inline bool check_call(png_const_structp png, unsigned may) {
  if (!png)
    return true;
  bool alive = is_alive(png);
  if ((may & MAY_FAIL) && png->broken)
    png_error(png, png->broken);
  return alive;
}

#define CALL_WITH(record, allowed, work, ...)                                  \
  do {                                                                         \
    unsigned may_ = (record) ? (allowed) : QUIET;                              \
    if (check_call(record, may_)) {                                            \
      lbox_png_call = (struct call){(png_structp)(record), work, may_};        \
      __VA_ARGS__;                                                             \
      lbox_png_call.may = QUIET;                                               \
      check_call(record, may_);                                                \
    }                                                                          \
  } while (0)

#define CALL(png, may, ...) CALL_WITH(png, may, NULL, __VA_ARGS__)

/* A call with a result, which is 0 if the call cannot be made. */
#define ASK(png, may, ...)                                                     \
  __extension__({                                                              \
    __typeof__(__VA_ARGS__) result_ = 0;                                       \
    CALL(png, may, result_ = __VA_ARGS__);                                     \
    result_;                                                                   \
  })

/* Begins a callback. If the result's png is null, the callback does nothing. */
static inline struct call suspend(unsigned needed) {
  struct call call = lbox_png_call;
  if (!(call.may & needed))
    return (struct call){0};
  lbox_png_call.may = QUIET;
  return call;
}

static inline void resume(struct call call) { lbox_png_call = call; }

#endif
