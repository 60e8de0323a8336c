/* SPDX-License-Identifier: MIT */
/* The functions that set, reset or ask about a stream without moving it on. */
#include "stream.h"
#ifdef __LATTICE_BOX__

static long ask(z_stream *z, struct stream_call *call, const Bytef *input,
                uInt size, long refusal) {
  struct stream *s = record(z, call->operation < INFLATE_INIT ? DEFLATE_STREAM
                                                              : INFLATE_STREAM);
  return s ? lbox_zlib_call(s, call, input, size, NULL) : refusal;
}

#define CALL(what, ...)                                                        \
  (&(struct stream_call){.operation = (what), .arguments = {__VA_ARGS__}})
#define ASK(...) ask(z, CALL(__VA_ARGS__), NULL, 0, Z_STREAM_ERROR)

int deflatePrime(z_streamp z, int bits, int value) {
  return ASK(DEFLATE_PRIME, bits, value);
}

int deflateTune(z_streamp z, int good, int lazy, int nice, int chain) {
  return ASK(DEFLATE_TUNE, good, lazy, nice, chain);
}

int inflatePrime(z_streamp z, int bits, int value) {
  return ASK(INFLATE_PRIME, bits, value);
}

int inflateSyncPoint(z_streamp z) { return ASK(INFLATE_SYNC_POINT, 0); }
int inflateUndermine(z_streamp z, int on) { return ASK(INFLATE_UNDERMINE, on); }
int inflateValidate(z_streamp z, int on) { return ASK(INFLATE_VALIDATE, on); }

long inflateMark(z_streamp z) {
  return ask(z, CALL(INFLATE_MARK, 0), NULL, 0, -(1L << 16));
}

unsigned long inflateCodesUsed(z_streamp z) {
  return ask(z, CALL(INFLATE_CODES_USED, 0), NULL, 0, -1);
}

int deflatePending(z_streamp z, unsigned *pending, int *bits) {
  struct stream_call *call = CALL(DEFLATE_PENDING, 0);
  int result = ask(z, call, NULL, 0, Z_STREAM_ERROR);
  if (result == Z_OK && pending)
    *pending = call->pending;
  if (result == Z_OK && bits)
    *bits = call->arguments[0];
  return result;
}

uLong deflateBound(z_streamp z, uLong size) {
  struct stream *s = record(z, DEFLATE_STREAM);
  if (!s)
    return lbox_zlib_any_bound(size);
  lbox_zlib_send_header(s);
  return ASK(DEFLATE_BOUND, size);
}

static int reset_deflate(z_stream *z, enum stream_operation operation) {
  int result = ASK(operation, 0);
  struct stream *s = record(z, DEFLATE_STREAM);
  if (s) {
    z->total_in = z->total_out = s->fed = 0;
    s->started = false;
  }
  return result;
}

int deflateReset(z_streamp z) { return reset_deflate(z, DEFLATE_RESET); }
int deflateResetKeep(z_streamp z) {
  return reset_deflate(z, DEFLATE_RESET_KEEP);
}

static int reset_inflate(z_stream *z, enum stream_operation operation,
                         int bits) {
  int result = ASK(operation, bits);
  struct stream *s = record(z, INFLATE_STREAM);
  if (!s || result != Z_OK)
    return result;
  z->total_in = z->total_out = 0;
  s->header = NULL;
  if (operation == INFLATE_RESET2)
    s->dictionary_limit = s->window_size = window_size(bits);
  return result;
}

int inflateReset(z_streamp z) { return reset_inflate(z, INFLATE_RESET, 0); }
int inflateResetKeep(z_streamp z) {
  return reset_inflate(z, INFLATE_RESET_KEEP, 0);
}
int inflateReset2(z_streamp z, int bits) {
  return reset_inflate(z, INFLATE_RESET2, bits);
}

int deflateSetDictionary(z_streamp z, const Bytef *dictionary, uInt size) {
  int result =
      ask(z, CALL(DEFLATE_SET_DICTIONARY, 0), dictionary, size, Z_STREAM_ERROR);
  struct stream *s = record(z, DEFLATE_STREAM);
  if (s && result == Z_OK)
    s->fed = size < s->window_size ? s->fed + size : s->window_size;
  return result;
}

int inflateSetDictionary(z_streamp z, const Bytef *dictionary, uInt size) {
  return ask(z, CALL(INFLATE_SET_DICTIONARY, 0), dictionary, size,
             Z_STREAM_ERROR);
}

/* The caller's buffer holds a window, or the size that it has just asked for.
 */
static int get_dictionary(struct stream *s, enum stream_operation operation,
                          Bytef *dictionary, uInt *size) {
  if (!s)
    return Z_STREAM_ERROR;
  uInt limit = s->dictionary_limit;
  struct stream_call *call = CALL(operation, 0);
  call->room = limit;
  int result = lbox_zlib_call(s, call, NULL, 0, dictionary);
  uLong found = dictionary ? call->made : (uLong)call->arguments[0];
  s->dictionary_limit = MIN(found, limit);
  if (result == Z_OK && size)
    *size = s->dictionary_limit;
  return result;
}

int deflateGetDictionary(z_streamp z, Bytef *dictionary, uInt *size) {
  return get_dictionary(record(z, DEFLATE_STREAM), DEFLATE_GET_DICTIONARY,
                        dictionary, size);
}

int inflateGetDictionary(z_streamp z, Bytef *dictionary, uInt *size) {
  return get_dictionary(record(z, INFLATE_STREAM), INFLATE_GET_DICTIONARY,
                        dictionary, size);
}

#endif
