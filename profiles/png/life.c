/* SPDX-License-Identifier: MIT */
/* Making and destroying the records, and the application's own allocations. */
#include "call.h"
#include <stdlib.h>

png_structp lbox_png_new(bool writes) {
  png_structp png = calloc(1, sizeof *png);
  if (!png)
    return NULL;
  png->box = lbox_find("png");
  png->writes = writes;
  png->most_width = PNG_USER_WIDTH_MAX;
  png->most_height = PNG_USER_HEIGHT_MAX;
  png->scan = (struct scan){.next = 8, .limit = 16};
#ifdef LBOX_RECOVER
  /* Were it null, the record would count as dead from the start. */
  png->life = lbox_make_handle(png->box, &png->life);
#endif
  return png;
}

void lbox_png_delete(png_structp png) {
  lbox_drop_handle(png->box, png->life);
  free(png->row);
  free(png);
}

static png_structp create(bool writes, const char *version, void *data,
                          png_error_ptr on_error, png_error_ptr on_warning) {
  png_structp png = lbox_png_new(writes);
  if (!png)
    return NULL;
  png_set_error_fn(png, data, on_error, on_warning);
  png->inner = ASK(png, WARNS, INSIDE(create)(version, writes));
  if (png->inner)
    return png;
  lbox_png_delete(png);
  return NULL;
}

png_structp png_create_read_struct(png_const_charp version, png_voidp data,
                                   png_error_ptr on_error,
                                   png_error_ptr on_warning) {
  return create(false, version, data, on_error, on_warning);
}

png_structp png_create_write_struct(png_const_charp version, png_voidp data,
                                    png_error_ptr on_error,
                                    png_error_ptr on_warning) {
  return create(true, version, data, on_error, on_warning);
}

png_infop png_create_info_struct(png_const_structp png) {
  png_infop info = png ? calloc(1, sizeof *info) : NULL;
  if (!info)
    return NULL;
  info->inner = ASK(png, QUIET, INSIDE(create_info_struct)(png->inner));
  if (info->inner)
    return info;
  free(info);
  return NULL;
}

void png_destroy_info_struct(png_const_structp png, png_infopp place) {
  png_infop info = png && place ? *place : NULL;
  if (!info)
    return;
  *place = NULL;
  CALL(png, QUIET, INSIDE(destroy_info)(png->inner, info->inner));
  lbox_png_free_rows(info);
  lbox_png_free_copies(info);
  free(info);
}

void png_destroy_read_struct(png_structpp place, png_infopp info,
                             png_infopp end_info) {
  png_structp png = place ? *place : NULL;
  if (!png)
    return;
  png_destroy_info_struct(png, end_info);
  png_destroy_info_struct(png, info);
  *place = NULL;
  CALL(png, QUIET, INSIDE(destroy)(png->inner));
  lbox_png_delete(png);
}

void png_destroy_write_struct(png_structpp place, png_infopp info) {
  png_destroy_read_struct(place, info, NULL);
}

png_voidp png_malloc_warn(png_const_structp png, png_alloc_size_t size) {
  void *memory = png && size ? malloc(size) : NULL;
  if (png && !memory)
    png_warning(png, "Out of memory");
  return memory;
}

static void *required(png_const_structp png, void *memory) {
  if (png && !memory)
    png_error(png, "Out of memory");
  return memory;
}

png_voidp png_malloc(png_const_structp png, png_alloc_size_t size) {
  return required(png, png && size ? malloc(size) : NULL);
}

png_voidp png_calloc(png_const_structp png, png_alloc_size_t size) {
  return required(png, png && size ? calloc(1, size) : NULL);
}

void png_free(png_const_structp png, png_voidp memory) {
  if (png)
    free(memory);
}
