/* SPDX-License-Identifier: MIT */
/* Progressive reading. Rows arrive in order, inside the image, as copies. */
#include "call.h"

void png_set_progressive_read_fn(png_structp png, png_voidp data,
                                 png_progressive_info_ptr on_header,
                                 png_progressive_row_ptr on_progress,
                                 png_progressive_end_ptr on_end) {
  if (!png)
    return;
  png_set_read_fn(png, data, NULL);
  png->on_header = on_header;
  png->on_progress = on_progress;
  png->on_end = on_end;
  CALL(png, QUIET, INSIDE(hook)(png->inner, HOOK_PROGRESS, true));
}

png_voidp png_get_progressive_ptr(png_const_structp png) {
  return png_get_io_ptr(png);
}

void png_process_data(png_structp png, png_infop info, png_bytep data,
                      size_t size) {
  if (!png || !info)
    return;
  info->gets_header = true;
  png->offered = size;
  lbox_png_scan(png, data, size);
  CALL_WITH(png, FAILS | MAY_PROGRESS | MAY_HANDLE_CHUNKS | MAY_TRANSFORM, info,
            INSIDE(process_data)(png->inner, info->inner, data, size));
}

/* The application steps back in its buffer by the result. */
size_t png_process_data_pause(png_structp png, int save) {
  if (!png)
    return 0;
  size_t left = ASK(png, FAILS, INSIDE(process_data_pause)(png->inner, save));
  if (left > (save ? 0 : png->offered))
    lbox_png_refuse(png, "libpng gave back more input than it had");
  png->offered -= left;
  png->scan.passed -= left;
  return left;
}

/* libpng has dropped this, and only complains. */
png_uint_32 png_process_data_skip(png_structp png) {
  if (png)
    CALL(png, FAILS, INSIDE(process_data_skip)(png->inner));
  return 0;
}

void lbox_png_on_header(void) {
  struct call call = suspend(MAY_PROGRESS);
  if (!call.png)
    return;
  lbox_png_take_header(call.png, call.job);
  if (call.png->on_header)
    call.png->on_header(call.png, call.job);
  resume(call);
}

/* Interlacing may pass over rows that have nothing new. */
static bool is_expected(png_const_structp png, bool has_pixels, png_uint_32 y,
                        int pass) {
  png_uint_32 height = png->header.height;
  if (!png->header.interlace)
    return has_pixels && !pass && y == png->next.y && y < height;
  return pass >= png->next.pass && pass < PASSES &&
         (pass > png->next.pass || y >= png->next.y) &&
         (png->deinterlaces ? y < height
                            : has_pixels && y < PNG_PASS_ROWS(height, pass) &&
                                  PNG_PASS_COLS(png->header.width, pass));
}

void lbox_png_on_progress(uintptr_t address, png_uint_32 y, int pass) {
  struct call call = suspend(MAY_PROGRESS);
  png_structp png = call.png;
  if (!png)
    return;
  lbox_png_start_reading(png);
  if (!is_expected(png, address, y, pass))
    lbox_png_refuse(png, "libpng gave a row that is out of place");
  png->next = (struct place){y + 1, pass};
  if (address)
    lbox_png_take_row(png, NULL, address);
  if (png->on_progress)
    png->on_progress(png, address ? png->row : NULL, y, pass);
  resume(call);
}

void lbox_png_on_end(void) {
  struct call call = suspend(MAY_PROGRESS);
  if (!call.png)
    return;
  if (!call.png->has_header || !call.png->scan.saw_IEND)
    lbox_png_refuse(call.png, "libpng reported an end that is not the file's");
  if (call.png->on_end)
    call.png->on_end(call.png, call.job);
  resume(call);
}

/* As in libpng, new_row says only whether there is one. */
void png_progressive_combine_row(png_const_structp png, png_bytep old_row,
                                 png_const_bytep new_row) {
  if (!png || !new_row)
    return;
  if (!png->row)
    png_error(png, "internal row logic error");
  lbox_png_combine(png, old_row,
                   png->deinterlaces ? png->next.pass : PASSES - 1, true);
}
