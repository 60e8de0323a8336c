/* SPDX-License-Identifier: MIT */
/*
 * What the root's glue asks of the glue in the compartment (inside-*.c).
 *
 * Input crosses by contract. Output is left in a buffer of the compartment's
 * and fetched, so that a call costs what it yields and not what it might have.
 */
#ifndef LBOX_ZLIB_ENTRIES_H
#define LBOX_ZLIB_ENTRIES_H

#include <lbox/glue.h>

#include <lbox/zlib.h>

#ifdef __LATTICE_BOX__
#include <stdlib.h>
#include <string.h>

/* The most output that crosses at once. */
#define OUTPUT_LIMIT (256U * 1024)
/* A copy is fastest between addresses that are the same within a word. */
#define WORD 8

/* Makes the buffer hold `size` bytes, aligned like `like`, or returns null. */
struct buffer;
LBOX_COMPARTMENT("zlib")
Bytef *lbox_zlib_reserve(struct buffer **buffer, size_t size, uintptr_t like);
LBOX_COMPARTMENT("zlib") void lbox_zlib_retire(struct buffer *buffer);

/* In the root: copies bytes that the compartment says are its own. */
bool lbox_zlib_fetch(void *to, uintptr_t from, size_t size);

LBOX_ZLIB(0) LBOX_RETURNS_STRING const char *lbox_zlib_error(int code);
LBOX_ZLIB(0) uLong lbox_zlib_any_bound(uLong size);
LBOX_ZLIB(0)
uLong lbox_zlib_checksum(bool crc, uLong sum, const Bytef *data LBOX_IN(size),
                         uInt size);

/* Streams */

enum stream_kind { NO_STREAM, DEFLATE_STREAM, INFLATE_STREAM, BACK_STREAM };

enum stream_operation {
  DEFLATE_INIT,
  DEFLATE,
  DEFLATE_BOUND,
  DEFLATE_GET_DICTIONARY,
  DEFLATE_PARAMS,
  DEFLATE_PENDING,
  DEFLATE_PRIME,
  DEFLATE_RESET,
  DEFLATE_RESET_KEEP,
  DEFLATE_SET_DICTIONARY,
  DEFLATE_TUNE,
  INFLATE_INIT,
  INFLATE,
  INFLATE_BACK_INIT,
  INFLATE_CODES_USED,
  INFLATE_GET_DICTIONARY,
  INFLATE_MARK,
  INFLATE_PRIME,
  INFLATE_RESET,
  INFLATE_RESET2,
  INFLATE_RESET_KEEP,
  INFLATE_SET_DICTIONARY,
  INFLATE_SYNC,
  INFLATE_SYNC_POINT,
  INFLATE_UNDERMINE,
  INFLATE_VALIDATE
};

/* The result of DEFLATE_PARAMS if the stream must be flushed first. */
#define MUST_FLUSH 100

struct stream_call {
  enum stream_operation operation;
  uInt room; /* for output */
  long arguments[5];
  /* The application's fields, both ways. */
  uLong total_in, total_out, adler;
  int data_type;
  /* What came of it. */
  uInt used, made;
  unsigned pending;
  uintptr_t output; /* where it is; at first, where it is to go */
  int new_message, header_done;
};

/* The compartment's half of a stream. The root has only its name. */
struct inner_stream {
  z_stream z;
  struct buffer *output;
  gz_header header;
  Bytef *fields; /* extra, name and comment, one after the other */
};

/* A gzip header without its pointers. An absent field's size is -1. */
struct header_facts {
  uLong time;
  int text, xflags, os, hcrc;
  uInt extra_len;
  long sizes[3];
  uintptr_t fields[3];
};

struct back_call;

#define STREAM(name) struct inner_stream *name LBOX_RESIDENT

LBOX_ZLIB(Z_STREAM_ERROR)
long lbox_zlib_stream(STREAM(s), struct stream_call *call LBOX_INOUT(1),
                      const Bytef *input LBOX_IN(size), uInt size);
LBOX_ZLIB(0) LBOX_RETURNS_STRING const char *lbox_zlib_message(STREAM(s));
LBOX_ZLIB(Z_STREAM_ERROR)
int lbox_zlib_copy(STREAM(to), STREAM(from), enum stream_kind kind);
LBOX_ZLIB(Z_STREAM_ERROR)
int lbox_zlib_end(STREAM(s) LBOX_RELEASES, enum stream_kind kind);

/* The fields have contents for deflate, and only sizes for inflate. */
LBOX_ZLIB(Z_STREAM_ERROR)
int lbox_zlib_set_header(STREAM(s), enum stream_kind kind,
                         const struct header_facts *facts LBOX_IN(1),
                         const Bytef *extra LBOX_IN(extra_size),
                         uInt extra_size, const char *name LBOX_STRING,
                         const char *comment LBOX_STRING);
LBOX_ZLIB(false)
bool lbox_zlib_get_header(STREAM(s), struct header_facts *facts LBOX_OUT(1));

LBOX_ZLIB(Z_STREAM_ERROR)
int lbox_zlib_back(STREAM(s), struct back_call *call LBOX_HANDLE,
                   uInt *unused LBOX_OUT(1));
/* The size of the next piece of input, which lbox_zlib_back_take delivers. */
LBOX_CALLBACK("zlib")
uInt lbox_zlib_back_next(struct back_call *call LBOX_HANDLE);
LBOX_CALLBACK("zlib")
void lbox_zlib_back_take(struct back_call *call LBOX_HANDLE,
                         Bytef *piece LBOX_OUT(size), uInt size);
LBOX_CALLBACK("zlib")
int lbox_zlib_back_give(struct back_call *call LBOX_HANDLE, uintptr_t data,
                        uInt size);
#define BACK_PIECE 32768U

/* Files */

enum file_operation {
  FILE_OPEN,
  FILE_BUFFER,
  FILE_CLEAR_ERROR,
  FILE_DIRECT,
  FILE_EOF,
  FILE_ERROR,
  FILE_FLUSH,
  FILE_GETC,
  FILE_GETS,
  FILE_OFFSET,
  FILE_READ,
  FILE_READ_TOO_MUCH,
  FILE_SEEK,
  FILE_REWIND,
  FILE_SET_PARAMS,
  FILE_TELL,
  FILE_UNGETC,
  FILE_WRITE,
  FILE_WRITE_TOO_MUCH
};

struct file_call {
  enum file_operation operation;
  unsigned taken; /* of zlib's buffer, by the root since the last call */
  long arguments[2];
  /* What came of it. */
  uintptr_t output; /* as for a stream */
  uintptr_t ahead;
  unsigned ahead_size;
  int error, system_error;
};

struct inner_file {
  gzFile file;
  struct buffer *output;
};

LBOX_ZLIB(-1)
long lbox_zlib_file(struct inner_file *f LBOX_RESIDENT,
                    struct file_call *call LBOX_INOUT(1),
                    const void *input LBOX_IN(size), size_t size);
LBOX_ZLIB(Z_STREAM_ERROR)
int lbox_zlib_close(struct inner_file *f LBOX_RESIDENT LBOX_RELEASES,
                    int *system_error LBOX_OUT(1));

#endif
#endif
