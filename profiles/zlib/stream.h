/* SPDX-License-Identifier: MIT */
/* The root's record of a stream, to which the z_stream's state points. */
#ifndef LBOX_ZLIB_STREAM_H
#define LBOX_ZLIB_STREAM_H

#include "entries.h"
#ifdef __LATTICE_BOX__

struct stream {
  z_stream *owner;
  enum stream_kind kind;
  int level;
  uInt window_size;
  uInt dictionary_limit; /* no more than the application was last told */
  uLong fed;             /* bytes that deflate's window has taken */
  unsigned pending;      /* bytes that deflate has ready */
  uInt appetite;         /* bytes that inflate may want next */
  gz_header *header;
  bool started;  /* deflate has begun to write */
  Bytef *window; /* inflateBack's */
};

/* A record's address names the compartment's half. */
static inline struct inner_stream *inner(struct stream *s) {
  return (struct inner_stream *)s;
}

/* Null unless the stream is open, is of this kind, and has not been moved. */
static inline struct stream *record(z_stream *z, enum stream_kind kind) {
  struct stream *s = z && z->zalloc && z->zfree ? (void *)z->state : NULL;
  return s && s->owner == z && s->kind == kind ? s : NULL;
}

/* For any form of windowBits. 0 leaves the size to the stream's header. */
static inline uInt window_size(int bits) {
  unsigned log = (bits < 0 ? -(unsigned)bits : (unsigned)bits) & 15;
  return 1U << (log ? log : MAX_WBITS);
}

/*
 * Makes the call, stores up to call->room bytes at output, and brings the
 * z_stream's totals and message up to date. Its buffers are left to the caller.
 */
long lbox_zlib_call(struct stream *s, struct stream_call *call,
                    const Bytef *input, uInt size, Bytef *output);

/* Before deflate begins, and once inflate has read a header. */
int lbox_zlib_send_header(struct stream *s);
bool lbox_zlib_receive_header(struct stream *s, int done);

#endif
#endif
