/* SPDX-License-Identifier: MIT */
/* The root's functions that the table describes. */
#include "call.h"

#undef PNG
#undef CPNG
#undef INFO
#undef CINFO
#undef IN
#undef OUT
#undef STRING
#undef FOUND
#undef VERSION
#undef VOID
#undef VALUE
#undef PURE_VOID
#undef PURE_VALUE
#undef TRANSFORM

#define PNG png_structp png
#define CPNG png_const_structp png
#define INFO png_infop info
#define CINFO png_const_infop info
#define IN(count)
#define OUT(count)
#define STRING
#define FOUND
#define VERSION png_const_charp
#define P INNER(png)
#define I INNER(info)

/* Some transforms are refused only once rows have started, or in a writer. */
#define FAILS_IF_LATE (png->has_started ? FAILS : QUIET)
#define FAILS_ON_WRITE (png->writes ? FAILS : QUIET)

static unsigned background_effect(png_const_color_16p c, int code, int expand) {
  if (!c || code == PNG_BACKGROUND_GAMMA_UNKNOWN)
    return 0;
  bool is_gray = c->red == c->green && c->red == c->blue;
  return STRIP_ALPHA | (expand    ? FILES_BACKGROUND
                        : is_gray ? GRAY_BACKGROUND
                                  : COLORED_BACKGROUND);
}

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define VOID(may, name, parameters, arguments)                                 \
  void(png_##name) parameters { CALL(png, may, INSIDE(name) arguments); }
#define VALUE(may, type, name, parameters, arguments)                          \
  type(png_##name) parameters { return ASK(png, may, INSIDE(name) arguments); }
#define CHUNK(may, chunk, name, parameters, arguments)                         \
  png_uint_32 png_##name parameters {                                          \
    return ASK(png, may, INSIDE(name) arguments) > 0 ? PNG_INFO_##chunk : 0;   \
  }
#define TRANSFORM(may, name, parameters, arguments, effect)                    \
  void png_##name parameters {                                                 \
    CALL(png, may, INSIDE(name) arguments);                                    \
    if (png && !png->has_started)                                              \
      png->transforms |= (effect);                                             \
  }
#define PURE_VOID(name, parameters, arguments)                                 \
  void(png_##name) parameters { INSIDE(name) arguments; }
#define PURE_VALUE(type, name, parameters, arguments)                          \
  type(png_##name) parameters { return INSIDE(name) arguments; }
/* NOLINTEND(bugprone-macro-parentheses) */
#define ENTRY_VOID(...)
#define ENTRY_VALUE(...)
#include "functions.h"
