/* SPDX-License-Identifier: MIT */
/* In the compartment: the gzFile that zlib made, and the calls on it. */
#include "entries.h"
#ifdef __LATTICE_BOX__
#include <errno.h>
#include <unistd.h>

/* The length of the line, which may hold NULs, or -1. */
static long get_line(struct inner_file *f, struct file_call *call) {
  gzFile file = f->file;
  uintptr_t like = call->output;
  z_off_t start = gztell(file);
  long size = 0, capacity = call->arguments[0];
  /* The caller's buffer may be far longer than any line. */
  for (long room = MIN(capacity, 4096);; room = MIN(capacity, 2 * room)) {
    char *line = (char *)lbox_zlib_reserve(&f->output, room, like);
    if (!line)
      return -1;
    call->output = (uintptr_t)line;
    if (!gzgets(file, line + size, room - size))
      return size && gzeof(file) ? size : -1;
    size = gztell(file) - start;
    if (room == capacity || size < room - 1 || line[size - 1] == '\n')
      return size;
  }
}

/* The length of the message, less the name that zlib gave the descriptor. */
static long get_error(gzFile file, struct file_call *call) {
  const char *message = gzerror(file, NULL);
  if (!message)
    return -1;
  if (*message == '<')
    message = strchr(message, '>') + 1;
  call->output = (uintptr_t)message;
  return strlen(message);
}

static long perform(struct inner_file *f, struct file_call *call,
                    const void *input, size_t size) {
  gzFile file = f->file;
  long *a = call->arguments;
  switch (call->operation) {
  case FILE_OPEN:
    if (!(f->file = gzdopen(a[0], input)))
      close(a[0]);
    return f->file ? 0 : -1;
  case FILE_BUFFER:
    return gzbuffer(file, a[0]);
  case FILE_CLEAR_ERROR:
    gzclearerr(file);
    return 0;
  case FILE_DIRECT:
    return gzdirect(file);
  case FILE_EOF:
    return gzeof(file);
  case FILE_ERROR:
    return get_error(file, call);
  case FILE_FLUSH:
    return gzflush(file, a[0]);
  case FILE_GETC:
    return gzgetc_(file);
  case FILE_GETS:
    return get_line(f, call);
  case FILE_READ: {
    Bytef *data = lbox_zlib_reserve(&f->output, a[0], call->output);
    call->output = (uintptr_t)data;
    return data ? gzread(file, data, a[0]) : -1;
  }
  case FILE_OFFSET:
    return gzoffset(file);
  /* These two only record zlib's own complaint about the size. */
  case FILE_READ_TOO_MUCH:
    return a[1] ? (long)gzfread(NULL, a[0], a[1], file)
                : gzread(file, NULL, a[0]);
  case FILE_WRITE_TOO_MUCH:
    return a[1] ? (long)gzfwrite(NULL, a[0], a[1], file)
                : gzwrite(file, NULL, a[0]);
  case FILE_SEEK:
    return gzseek(file, a[0], a[1]);
  case FILE_REWIND:
    return gzrewind(file);
  case FILE_SET_PARAMS:
    return gzsetparams(file, a[0], a[1]);
  case FILE_TELL:
    return gztell(file);
  case FILE_UNGETC:
    return gzungetc(a[0], file);
  case FILE_WRITE:
    return gzfwrite(input, 1, size, file);
  }
  return -1;
}

long lbox_zlib_file(struct inner_file *f, struct file_call *call,
                    const void *input, size_t size) {
  /* What the macro gzgetc does, for each byte that the root took. */
  if (f->file && call->taken) {
    f->file->have -= call->taken;
    f->file->next += call->taken;
    f->file->pos += call->taken;
  }
  errno = 0;
  long result = perform(f, call, input, size);
  call->system_error = errno;

  if (f->file) {
    gzerror(f->file, &call->error);
    call->ahead = (uintptr_t)f->file->next;
    call->ahead_size = f->file->have;
  }
  return result;
}

int lbox_zlib_close(struct inner_file *f, int *system_error) {
  lbox_zlib_retire(f->output);
  errno = 0;
  int result = gzclose(f->file);
  *system_error = errno;
  return result;
}

#endif
