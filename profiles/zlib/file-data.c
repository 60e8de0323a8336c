/* SPDX-License-Identifier: MIT */
/*
 * Reading and writing a gzip file. A gate for each character or line would cost
 * more than zlib's work on it, so small amounts pass through the root's record.
 */
#include "file.h"
#ifdef __LATTICE_BOX__
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>

#define SMALL 512U
#define PIECE (OUTPUT_LIMIT / 2)

/* After a small read, the next ones are served from zlib's buffer's start. */
static void look_ahead(struct file *f, const struct file_call *call) {
  unsigned size = MIN(call->ahead_size, sizeof f->bytes - WORD);
  f->ahead.next = f->start =
      f->bytes + (call->ahead - (uintptr_t)f->bytes) % WORD;
  if (!f->writing && lbox_zlib_fetch(f->start, call->ahead, size))
    f->ahead.have = size;
}

static void take(gzFile file, void *to, unsigned size) {
  memcpy(to, file->next, size);
  file->next += size;
  file->have -= size;
}

/* The count of bytes that the call left at `to`, which has room for `limit`. */
static long read_once(struct file *f, struct file_call *call, void *to,
                      long limit) {
  call->output = (uintptr_t)to;
  long size = lbox_zlib_on_file(f, call, NULL, 0);
  if (size < 0 || size > limit || !lbox_zlib_fetch(to, call->output, size))
    return -1;
  if (size < SMALL)
    look_ahead(f, call);
  return size;
}

static long read_all(gzFile file, char *to, size_t size) {
  if (size && size <= file->have) {
    take(file, to, size);
    return size;
  }
  size_t done = 0;
  for (;;) {
    /* A short last piece would make zlib read ahead, and fail too soon. */
    long piece = size - done < 2UL * PIECE ? size - done : PIECE;
    long got = read_once((struct file *)file, FILE_CALL(FILE_READ, piece),
                         to + done, piece);
    if (got < 0)
      return -1;
    done += got;
    if (got < piece || done == size)
      return done;
  }
}

int gzread(gzFile file, voidp to, unsigned size) {
  if (file && size > INT_MAX)
    ON_FILE(file, FILE_READ_TOO_MUCH, size);
  return file && size <= INT_MAX ? read_all(file, to, size) : -1;
}

z_size_t gzfread(voidp to, z_size_t size, z_size_t count, gzFile file) {
  if (!file || !size || !count)
    return 0;
  if (count > SIZE_MAX / size) {
    ON_FILE(file, FILE_READ_TOO_MUCH, size, count);
    return 0;
  }
  long got = read_all(file, to, size * count);
  return got < 0 ? 0 : got / size;
}

char *gzgets(gzFile file, char *line, int capacity) {
  if (!file || !line || capacity < 1)
    return NULL;
  unsigned limit = capacity - 1;
  unsigned char *end = memchr(file->next, '\n', MIN(file->have, limit));
  long size = end ? end + 1 - file->next : limit;
  if (size && size <= file->have)
    take(file, line, size);
  else
    size = read_once((struct file *)file, FILE_CALL(FILE_GETS, capacity), line,
                     limit);
  if (size <= 0)
    return NULL;
  line[size] = 0;
  return line;
}

int gzgetc_(gzFile file) {
  if (!file)
    return -1;
  if (file->have) {
    file->have--;
    return *file->next++;
  }
  struct file_call *call = FILE_CALL(FILE_GETC, 0);
  long c = lbox_zlib_on_file((struct file *)file, call, NULL, 0);
  if (c < 0 || c > UCHAR_MAX)
    return -1;
  look_ahead((struct file *)file, call);
  return c;
}

int(gzgetc)(gzFile file) { return gzgetc_(file); }

int gzungetc(int c, gzFile file) {
  struct file *f = (struct file *)file;
  if (!f)
    return -1;
  if (file->next > f->start && file->next[-1] == c) {
    file->next--;
    file->have++;
    return c;
  }
  return ON_FILE(f, FILE_UNGETC, c) < 0 ? -1 : c;
}

/* Writes are held back only while zlib would do no more than buffer each. */
static bool write_all(struct file *f, const void *data, size_t size) {
  if (!size)
    return true;
  if (size < SMALL && f->held + size <= f->room) {
    memcpy(f->bytes + f->held, data, size);
    f->held += size;
    return true;
  }
  if (lbox_zlib_on_file(f, FILE_CALL(FILE_WRITE, 0), data, size) != (long)size)
    return false;
  if (f->writing && !f->error)
    f->room = MIN(f->buffer_size - 1, sizeof f->bytes);
  return true;
}

int gzwrite(gzFile file, voidpc data, unsigned size) {
  if (file && size > INT_MAX)
    ON_FILE(file, FILE_WRITE_TOO_MUCH, size);
  return file && size && size <= INT_MAX &&
                 write_all((struct file *)file, data, size)
             ? (int)size
             : 0;
}

z_size_t gzfwrite(voidpc data, z_size_t size, z_size_t count, gzFile file) {
  if (!file || !size || !count)
    return 0;
  if (count > SIZE_MAX / size) {
    ON_FILE(file, FILE_WRITE_TOO_MUCH, size, count);
    return 0;
  }
  return write_all((struct file *)file, data, size * count) ? count : 0;
}

int gzputc(gzFile file, int c) {
  struct file *f = (struct file *)file;
  unsigned char byte = c;
  if (f && f->held < f->room)
    return f->bytes[f->held++] = byte;
  return f && write_all(f, &byte, 1) ? byte : -1;
}

int gzputs(gzFile file, const char *text) {
  struct file *f = (struct file *)file;
  if (!f || !f->writing || f->error)
    return -1;
  size_t size = strlen(text);
  return size <= INT_MAX && write_all(f, text, size) ? (int)size : -1;
}

/* The arguments point into the root's memory, so the root formats them. */
int gzvprintf(gzFile file, const char *format, va_list arguments) {
  struct file *f = (struct file *)file;
  if (!f || !f->writing || f->error)
    return Z_STREAM_ERROR;
  char small[SMALL], *text = small;
  va_list again;
  va_copy(again, arguments);
  int size = vsnprintf(small, sizeof small, format, arguments);
  if (size < 0 || (unsigned)size >= f->buffer_size)
    size = 0;
  if ((unsigned)size >= sizeof small && (text = malloc(size + 1UL)))
    vsnprintf(text, size + 1UL, format, again);
  va_end(again);
  if (!text)
    return Z_MEM_ERROR;
  if (!write_all(f, text, size))
    size = f->error < 0 ? f->error : Z_STREAM_ERROR;
  if (text != small)
    free(text);
  return size;
}

int gzprintf(gzFile file, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int result = gzvprintf(file, format, arguments);
  va_end(arguments);
  return result;
}

#endif
