/* SPDX-License-Identifier: MIT */
/* Opening, closing and steering a gzip file. zlib gets only a descriptor. */
#include "file.h"
#ifdef __LATTICE_BOX__
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#define MESSAGE_LIMIT 127

static struct inner_file *inner(struct file *f) {
  return (struct inner_file *)f;
}

static long cross(struct file *f, struct file_call *call, const void *input,
                  size_t size) {
  call->taken = f->ahead.next - f->start;
  call->error = Z_STREAM_ERROR; /* It stays after a fault. */
  f->ahead = (struct gzFile_s){.next = f->start};
  long result = lbox_zlib_file(inner(f), call, input, size);
  if ((f->error = call->error))
    f->room = 0;
  if (call->system_error)
    errno = call->system_error;
  return result;
}

static bool send_held(struct file *f) {
  long held = f->held;
  f->held = 0;
  if (!held || cross(f, FILE_CALL(FILE_WRITE, 0), f->bytes, held) == held)
    return true;
  f->unsent = f->error < 0 ? f->error : Z_STREAM_ERROR;
  return false;
}

long lbox_zlib_on_file(struct file *f, struct file_call *call,
                       const void *input, size_t size) {
  /* A failure here is the file's error, and so the result of the call. */
  send_held(f);
  return cross(f, call, input, size);
}

/* The flags for open, or -1 for a mode that zlib refuses. */
static int flags_of(const char *mode) {
  int access = -1;
  for (const char *c = mode; *c; c++)
    access = *c == 'r'   ? O_RDONLY
             : *c == 'w' ? O_WRONLY | O_CREAT | O_TRUNC
             : *c == 'a' ? O_WRONLY | O_CREAT | O_APPEND
                         : access;
  if (access < 0 || strchr(mode, '+') ||
      (access == O_RDONLY && strchr(mode, 'T')))
    return -1;
  return access | (strchr(mode, 'e') ? O_CLOEXEC : 0) |
         (access != O_RDONLY && strchr(mode, 'x') ? O_EXCL : 0);
}

static int discard(struct file *f) {
  int system_error = 0, result = lbox_zlib_close(inner(f), &system_error);
  if (system_error)
    errno = system_error;
  free(f->message);
  free(f);
  return result;
}

/* Whatever comes of it, `given` is no longer the root's. */
static gzFile hand_over(int given, int kept, const char *path,
                        const char *mode) {
  if (given < 0)
    return NULL;
  size_t path_size = strlen(path);
  struct file *f = calloc(1, sizeof *f);
  char *message = malloc(path_size + MESSAGE_LIMIT + 1);
  if (!f || !message || lbox_grant_descriptor(lbox_find("zlib"), given)) {
    int error = errno;
    free(f);
    free(message);
    close(given);
    errno = error;
    return NULL;
  }
  f->ahead.next = f->start = f->bytes;
  f->writing = flags_of(mode) & O_WRONLY;
  f->descriptor = kept;
  f->buffer_size = 8192;
  f->message = memcpy(message, path, path_size + 1);
  f->path_size = path_size;
  if (cross(f, FILE_CALL(FILE_OPEN, given), mode, strlen(mode) + 1) == 0)
    return &f->ahead;
  discard(f);
  return NULL;
}

gzFile gzopen64(const char *path, const char *mode) {
  int flags = flags_of(mode);
  if (!path || flags < 0)
    return NULL;
  return hand_over(open(path, flags, 0666), -1, path, mode);
}

/* zlib gets a duplicate, so the original stays the root's if this fails. */
gzFile gzdopen(int descriptor, const char *mode) {
  if (descriptor < 0 || flags_of(mode) < 0)
    return NULL;
  char name[20];
  snprintf(name, sizeof name, "<fd:%d>", descriptor);
  return hand_over(fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1),
                   descriptor, name, mode);
}

int gzclose(gzFile file) {
  struct file *f = (struct file *)file;
  if (!f)
    return Z_STREAM_ERROR;
  send_held(f);
  int descriptor = f->descriptor, unsent = f->unsent;
  int result = discard(f);
  if (descriptor >= 0 && close(descriptor))
    return Z_ERRNO;
  return result ? result : unsent;
}

int gzclose_r(gzFile file) {
  return file && !((struct file *)file)->writing ? gzclose(file)
                                                 : Z_STREAM_ERROR;
}

int gzclose_w(gzFile file) {
  return file && ((struct file *)file)->writing ? gzclose(file)
                                                : Z_STREAM_ERROR;
}

const char *gzerror(gzFile file, int *error) {
  struct file *f = (struct file *)file;
  if (!f)
    return NULL;
  /* Loops ask after every read, and there is seldom anything to say. */
  struct file_call *call = FILE_CALL(FILE_ERROR, 0);
  long size = f->error ? lbox_zlib_on_file(f, call, NULL, 0) : 0;
  if (error)
    *error = f->error;
  if (!f->error)
    return "";
  char *text = f->message + f->path_size;
  size = MIN(size, MESSAGE_LIMIT);
  if (size < 0 || !lbox_zlib_fetch(text, call->output, size)) {
    strcpy(text, ": stream error");
    return f->message;
  }
  text[size] = 0;
  return *text == ':' ? f->message : text;
}

void gzclearerr(gzFile file) {
  struct file *f = (struct file *)file;
  /* A failure of what was held back has not been reported yet. */
  if (!f || !send_held(f))
    return;
  f->unsent = Z_OK;
  ON_FILE(f, FILE_CLEAR_ERROR, 0);
}

int gzbuffer(gzFile file, unsigned size) {
  int result = file ? ON_FILE(file, FILE_BUFFER, size) : -1;
  if (file && result == 0)
    ((struct file *)file)->buffer_size = MAX(size, 2);
  return result;
}

int gzsetparams(gzFile file, int level, int strategy) {
  return file ? ON_FILE(file, FILE_SET_PARAMS, level, strategy)
              : Z_STREAM_ERROR;
}

int gzflush(gzFile file, int flush) {
  struct file *f = (struct file *)file;
  if (!f)
    return Z_STREAM_ERROR;
  return send_held(f) ? ON_FILE(f, FILE_FLUSH, flush) : f->unsent;
}

int gzeof(gzFile file) {
  return file && !file->have && ON_FILE(file, FILE_EOF, 0);
}

int gzdirect(gzFile file) { return file && ON_FILE(file, FILE_DIRECT, 0); }
int gzrewind(gzFile file) { return file ? ON_FILE(file, FILE_REWIND, 0) : -1; }

z_off_t gzseek64(gzFile file, z_off_t offset, int whence) {
  return file ? ON_FILE(file, FILE_SEEK, offset, whence) : -1;
}

z_off_t gztell64(gzFile file) {
  return file ? ON_FILE(file, FILE_TELL, 0) : -1;
}

z_off_t gzoffset64(gzFile file) {
  return file ? ON_FILE(file, FILE_OFFSET, 0) : -1;
}

/* Offsets have 64 bits under either name. */
#undef gzopen
#undef gzseek
#undef gztell
#undef gzoffset
gzFile gzopen(const char *path, const char *mode) {
  return gzopen64(path, mode);
}
z_off_t gzseek(gzFile file, z_off_t offset, int whence) {
  return gzseek64(file, offset, whence);
}
z_off_t gztell(gzFile file) { return gztell64(file); }
z_off_t gzoffset(gzFile file) { return gzoffset64(file); }

#endif
