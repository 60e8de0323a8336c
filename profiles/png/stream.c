/* SPDX-License-Identifier: MIT */
/*
 * Input and output. The root follows the chunks as the input goes by, so it
 * knows the header for itself, and libpng cannot read past the image's end.
 */
#include "call.h"
#include <string.h>

enum { SIGNATURE = 8, CHUNK_HEAD = 8, CHUNK_TAIL = 4, IHDR_SIZE = 13 };

static void note_header(png_structp png, png_const_bytep body) {
  png->header = (struct shape){.width = png_get_uint_32(body),
                               .height = png_get_uint_32(body + 4),
                               .depth = body[8],
                               .color = body[9],
                               .compression = body[10],
                               .filter = body[11],
                               .interlace = body[12]};
}

void lbox_png_scan(png_structp png, png_const_bytep data, size_t size) {
  struct scan *s = &png->scan;
  uint64_t start = s->passed;
  s->passed += size;
  while (s->next < s->passed && !s->saw_IEND) {
    s->bytes[s->count++] = data[s->next++ - start];
    if (s->count == sizeof s->bytes) {
      note_header(png, s->bytes + CHUNK_HEAD);
    } else if (s->count == CHUNK_HEAD) {
      png_uint_32 length = png_get_uint_32(s->bytes);
      png_const_bytep name = s->bytes + 4;
      s->saw_tRNS |= !memcmp(name, "tRNS", 4);
      s->saw_IEND = !memcmp(name, "IEND", 4);
      s->limit = s->next + length + CHUNK_TAIL + (s->saw_IEND ? 0 : CHUNK_HEAD);
      if (!png->header.width && length == IHDR_SIZE && !memcmp(name, "IHDR", 4))
        continue;
    } else {
      continue;
    }
    s->next = s->limit - CHUNK_HEAD;
    s->count = 0;
  }
}

void png_set_sig_bytes(png_structp png, int count) {
  CALL(png, count > SIGNATURE ? FAILS : QUIET,
       INSIDE(set_sig_bytes)(INNER(png), count));
  if (png && !png->scan.passed && count <= SIGNATURE) {
    png->scan.next = SIGNATURE - (count < 0 ? 0 : count);
    png->scan.limit = png->scan.next + CHUNK_HEAD;
  }
}

int png_sig_cmp(png_const_bytep bytes, size_t start, size_t count) {
  static const char signature[SIGNATURE] = "\x89PNG\r\n\x1a\n";
  if (!count || start >= SIGNATURE)
    return -1;
  return memcmp(bytes + start, signature + start,
                count < SIGNATURE - start ? count : SIGNATURE - start);
}

void png_init_io(png_structp png, png_FILE_p file) {
  if (png)
    png->io_data = file;
}

png_voidp png_get_io_ptr(png_const_structp png) {
  return png ? png->io_data : NULL;
}

void png_set_read_fn(png_structp png, png_voidp data, png_rw_ptr on_read) {
  if (!png)
    return;
  if (png->writes)
    png_error(png, "png_set_read_fn was given a structure that writes");
  png->io_data = data;
  png->on_io = on_read;
  CALL(png, QUIET, INSIDE(hook)(png->inner, HOOK_INPUT, true));
}

void png_set_write_fn(png_structp png, png_voidp data, png_rw_ptr on_write,
                      png_flush_ptr on_flush) {
  if (!png)
    return;
  if (!png->writes)
    png_error(png, "png_set_write_fn was given a structure that reads");
  png->io_data = data;
  png->on_io = on_write;
  png->on_flush = on_flush;
}

void png_set_flush(png_structp png, int rows) {
  CALL(png, QUIET, INSIDE(set_flush)(INNER(png), rows));
  if (png)
    png->flushes = rows > 0;
}

void png_write_chunk(png_structp png, png_const_bytep name,
                     png_const_bytep data, size_t size) {
  if (png && size > PNG_UINT_31_MAX)
    png_error(png, "length exceeds PNG maximum");
  if (png)
    CALL(png, WRITES, INSIDE(write_chunk)(png->inner, name, data, size));
}

/* Without a callback, the pointer is a FILE. */
static bool transfer(png_structp png, png_bytep data, size_t size) {
  if (png->on_io) {
    png->on_io(png, data, size);
    return !png->broken;
  }
  FILE *file = png->io_data;
  return file && (png->writes ? fwrite(data, 1, size, file)
                              : fread(data, 1, size, file)) == size;
}

long lbox_png_on_read(png_bytep data, size_t size) {
  struct call call = suspend(MAY_READ);
  png_structp png = call.png;
  if (!png)
    return -1;
  bool ok =
      !png->writes && (data || !size) && png->scan.passed <= png->scan.limit &&
      size <= png->scan.limit - png->scan.passed && transfer(png, data, size);
  if (ok && size)
    lbox_png_scan(png, data, size);
  resume(call);
  return ok ? (long)size : -1;
}

bool lbox_png_on_write(png_bytep data, size_t size) {
  struct call call = suspend(MAY_WRITE);
  if (!call.png)
    return false;
  bool ok =
      call.png->writes && (data || !size) && transfer(call.png, data, size);
  resume(call);
  return ok;
}

/* The pointer need not be a FILE unless the application asks for a flush. */
void lbox_png_on_flush(void) {
  struct call call = suspend(MAY_FLUSH);
  if (!call.png)
    return;
  if (call.png->on_flush)
    call.png->on_flush(call.png);
  else if (call.png->writes && call.png->io_data)
    fflush(call.png->io_data);
  resume(call);
}
