/* SPDX-License-Identifier: MIT */
/* Opening, copying and ending a stream, and the one way to call on it. */
#include "stream.h"
#ifdef __LATTICE_BOX__

bool lbox_zlib_fetch(void *to, uintptr_t from, size_t size) {
  static _Atomic(lbox_t) found;
  lbox_t zlib = found;
  if (!zlib)
    found = zlib = lbox_find("zlib");
  return !size || lbox_read(zlib, to, (void *)from, size);
}

long lbox_zlib_call(struct stream *s, struct stream_call *call,
                    const Bytef *input, uInt size, Bytef *output) {
  z_stream *z = s->owner;
  uInt room = call->room;
  call->output = (uintptr_t)output;
  call->total_in = z->total_in;
  call->total_out = z->total_out;
  call->adler = z->adler;
  call->data_type = z->data_type;
  long result = lbox_zlib_stream(inner(s), call, input, size);
  if (call->used > (input ? size : 0) || call->made > (output ? room : 0) ||
      !lbox_zlib_fetch(output, call->output, call->made)) {
    call->used = call->made = call->header_done = 0;
    return Z_STREAM_ERROR;
  }
  /* Programs take the totals for the lengths of their buffers. */
  z->total_in = MIN(call->total_in, z->total_in + size);
  z->total_out = MIN(call->total_out, z->total_out + call->made);
  z->adler = call->adler;
  z->data_type = call->data_type;
  if (call->new_message)
    z->msg = (char *)lbox_zlib_message(inner(s));
  s->pending = call->pending;
  s->dictionary_limit = s->window_size;
  return result;
}

static voidpf allocate(voidpf opaque, uInt count, uInt size) {
  (void)opaque;
  return calloc(count, size);
}

static void release(voidpf opaque, voidpf memory) {
  (void)opaque;
  free(memory);
}

static int end(struct stream *s, enum stream_kind kind) {
  if (!s)
    return Z_STREAM_ERROR;
  z_stream *z = s->owner;
  int result = lbox_zlib_end(inner(s), kind);
  z->zfree(z->opaque, s);
  z->state = NULL;
  return result;
}

static int begin(z_stream *z, struct stream fresh, struct stream_call *call,
                 const char *version, int stream_size) {
  if (!version || *version != *ZLIB_VERSION || stream_size != sizeof *z)
    return Z_VERSION_ERROR;
  if (!z)
    return Z_STREAM_ERROR;
  if (!z->zalloc) {
    z->zalloc = allocate;
    z->opaque = NULL;
  }
  if (!z->zfree)
    z->zfree = release;
  /* Whatever these held before is none of the library's business. */
  z->total_in = z->total_out = z->adler = z->data_type = 0;
  z->msg = NULL;
  struct stream *s = z->zalloc(z->opaque, 1, sizeof *s);
  if (!s)
    return Z_MEM_ERROR;
  *s = fresh;
  s->owner = z;
  z->state = (void *)s;
  int result = lbox_zlib_call(s, call, NULL, 0, s->window);
  if (result != Z_OK)
    end(s, NO_STREAM);
  return result;
}

int deflateInit2_(z_streamp z, int level, int method, int bits, int memory,
                  int strategy, const char *version, int stream_size) {
  struct stream fresh = {.kind = DEFLATE_STREAM,
                         .level = level,
                         .window_size = MAX(window_size(bits), 512)};
  struct stream_call call = {
      .operation = DEFLATE_INIT,
      .arguments = {level, method, bits, memory, strategy}};
  return begin(z, fresh, &call, version, stream_size);
}

int deflateInit_(z_streamp z, int level, const char *version, int stream_size) {
  return deflateInit2_(z, level, Z_DEFLATED, MAX_WBITS, MIN(MAX_MEM_LEVEL, 8),
                       Z_DEFAULT_STRATEGY, version, stream_size);
}

int inflateInit2_(z_streamp z, int bits, const char *version, int stream_size) {
  struct stream fresh = {.kind = INFLATE_STREAM,
                         .window_size = window_size(bits),
                         .appetite = 32768};
  struct stream_call call = {.operation = INFLATE_INIT, .arguments = {bits}};
  return begin(z, fresh, &call, version, stream_size);
}

int inflateInit_(z_streamp z, const char *version, int stream_size) {
  return inflateInit2_(z, MAX_WBITS, version, stream_size);
}

/* The stream's output buffer serves as the window that zlib sees. */
int inflateBackInit_(z_streamp z, int bits, unsigned char *window,
                     const char *version, int stream_size) {
  struct stream fresh = {
      .kind = BACK_STREAM, .window_size = window_size(bits), .window = window};
  struct stream_call call = {.operation = INFLATE_BACK_INIT,
                             .room = fresh.window_size,
                             .arguments = {bits}};
  return begin(z, fresh, &call, version, stream_size);
}

static int copy(z_stream *to, z_stream *from, enum stream_kind kind) {
  struct stream *original = record(from, kind);
  if (!original || !to)
    return Z_STREAM_ERROR;
  struct stream *s = from->zalloc(from->opaque, 1, sizeof *s);
  if (!s)
    return Z_MEM_ERROR;
  *s = *original;
  s->owner = to;
  *to = *from;
  to->state = (void *)s;
  int result = lbox_zlib_copy(inner(s), inner(original), kind);
  if (result != Z_OK)
    end(s, kind);
  return result;
}

int deflateCopy(z_streamp to, z_streamp from) {
  return copy(to, from, DEFLATE_STREAM);
}

int inflateCopy(z_streamp to, z_streamp from) {
  return copy(to, from, INFLATE_STREAM);
}

int deflateEnd(z_streamp z) {
  return end(record(z, DEFLATE_STREAM), DEFLATE_STREAM);
}

int inflateEnd(z_streamp z) {
  return end(record(z, INFLATE_STREAM), INFLATE_STREAM);
}

int inflateBackEnd(z_streamp z) {
  return end(record(z, BACK_STREAM), BACK_STREAM);
}

#endif
