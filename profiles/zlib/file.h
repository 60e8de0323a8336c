/* SPDX-License-Identifier: MIT */
/* The root's record of a gzip file, which is the application's gzFile. */
#ifndef LBOX_ZLIB_FILE_H
#define LBOX_ZLIB_FILE_H

#include "entries.h"
#ifdef __LATTICE_BOX__

struct file {
  /* The macro gzgetc works on these fields, so they point into `bytes`. */
  struct gzFile_s ahead;
  unsigned char *start; /* where ahead.next began */
  bool writing;
  int descriptor; /* the application's own, to close with the file, or -1 */
  int error;
  int unsent; /* the error by which writes that were held back got lost */
  unsigned buffer_size; /* zlib's */
  unsigned room, held;  /* for small writes, in `bytes` */
  char *message;        /* the path, with room for an error after it */
  size_t path_size;
  /* A copy of what zlib has ready to be read, or what it has yet to be sent. */
  unsigned char bytes[4096];
};

/* Makes the call, after telling zlib of what was read or written in `bytes`. */
long lbox_zlib_on_file(struct file *f, struct file_call *call,
                       const void *input, size_t size);

#define FILE_CALL(what, ...)                                                   \
  (&(struct file_call){.operation = (what), .arguments = {__VA_ARGS__}})
#define ON_FILE(gz, ...)                                                       \
  lbox_zlib_on_file((struct file *)(gz), FILE_CALL(__VA_ARGS__), NULL, 0)

#endif
#endif
