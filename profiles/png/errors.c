/* SPDX-License-Identifier: MIT */
/* Errors and warnings, which end in the root whichever side raises them. */
#include "call.h"
#include <stdlib.h>
#include <string.h>

_Thread_local struct call lbox_png_call;

void png_set_error_fn(png_structp png, png_voidp data, png_error_ptr on_error,
                      png_error_ptr on_warning) {
  if (!png)
    return;
  png->error_data = data;
  png->on_error = on_error;
  png->on_warning = on_warning;
}

png_voidp png_get_error_ptr(png_const_structp png) {
  return png ? png->error_data : NULL;
}

jmp_buf *png_set_longjmp_fn(png_structp png, png_longjmp_ptr jump,
                            size_t size) {
  if (!png)
    return NULL;
  if (size > sizeof png->jump) {
    png_warning(png, "Application jmp_buf size changed");
    return NULL;
  }
  png->longjmp = jump;
  return &png->jump;
}

void png_longjmp(png_const_structp png, int value) {
  if (png && png->longjmp)
    png->longjmp(((png_structp)png)->jump, value);
  abort();
}

void png_error(png_const_structp png, png_const_charp message) {
  if (png && png->on_error)
    png->on_error((png_structp)png, message);
  fprintf(stderr, "libpng error: %s\n", message ? message : "undefined");
  png_longjmp(png, 1);
}

void png_warning(png_const_structp png, png_const_charp message) {
  if (png && png->on_warning)
    png->on_warning((png_structp)png, message);
  else
    fprintf(stderr, "libpng warning: %s\n", message);
}

void png_chunk_error(png_const_structp png, png_const_charp message) {
  if (png)
    CALL(png, FAILS, INSIDE(chunk_error)(png->inner, message));
  png_error(png, message);
}

bool lbox_png_break(png_const_structp png, const char *why) {
  if (!png->broken)
    ((png_structp)png)->broken = why;
  return false;
}

void lbox_png_refuse(png_const_structp png, const char *why) {
  lbox_png_break(png, why);
  png_error(png, png->broken);
}

/*
 * libpng's messages are no longer than this, and handlers count on it. They
 * also keep the pointer, for use after the jump.
 */
enum { MESSAGE_SIZE = 18 + 196 };

static const char *hold(char *buffer, const char *message) {
  buffer[0] = 0;
  return strncat(buffer, message ? message : "", MESSAGE_SIZE - 1);
}

void lbox_png_on_error(const char *message) {
  static _Thread_local char buffer[MESSAGE_SIZE];
  struct call call = suspend(MAY_FAIL);
  if (call.png)
    png_error(call.png, hold(buffer, message));
}

void lbox_png_on_warning(const char *message) {
  static _Thread_local char buffer[MESSAGE_SIZE];
  struct call call = suspend(MAY_WARN);
  if (!call.png)
    return;
  png_warning(call.png, hold(buffer, message));
  resume(call);
}
