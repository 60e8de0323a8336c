/* SPDX-License-Identifier: MIT */
/* inflateBack, whose callbacks stay with the root. */
#include "stream.h"
#ifdef __LATTICE_BOX__

struct back_call {
  struct stream *stream;
  in_func in;
  out_func out;
  void *in_data, *out_data;
  z_const unsigned char *next; /* input that has not crossed yet */
  unsigned left;
  uInt piece, sent; /* the limit of the next piece, and the size of the last */
  bool in_failed, busy;
};

uInt lbox_zlib_back_next(struct back_call *call) {
  if (!call || call->busy)
    return 0;
  if (!call->left && !call->in_failed) {
    call->sent = 0;
    call->busy = true;
    call->left = call->in(call->in_data, &call->next);
    call->busy = false;
    call->in_failed = !call->left;
  }
  call->piece = MIN(2 * call->piece, BACK_PIECE);
  return MIN(call->left, call->piece);
}

void lbox_zlib_back_take(struct back_call *call, Bytef *piece, uInt size) {
  if (!call || call->busy || !piece || !size || size > call->left)
    return;
  memcpy(piece, call->next, size);
  call->next += size;
  call->left -= size;
  call->sent = size;
}

int lbox_zlib_back_give(struct back_call *call, uintptr_t data, uInt size) {
  if (!call || call->busy || size > call->stream->window_size ||
      !lbox_zlib_fetch(call->stream->window, data, size))
    return 1;
  call->busy = true;
  int result = call->out(call->out_data, call->stream->window, size);
  call->busy = false;
  return result;
}

int inflateBack(z_streamp z, in_func in, void *in_data, out_func out,
                void *out_data) {
  struct stream *s = record(z, BACK_STREAM);
  if (!s)
    return Z_STREAM_ERROR;
  struct back_call call = {.stream = s,
                           .in = in,
                           .out = out,
                           .in_data = in_data,
                           .out_data = out_data,
                           .next = z->next_in,
                           .left = z->next_in ? z->avail_in : 0,
                           .piece = 256};
  uInt unused = 0;
  int result = lbox_zlib_back(inner(s), &call, &unused);
  z->msg = result == Z_DATA_ERROR ? (char *)lbox_zlib_message(inner(s)) : NULL;
  if (unused > call.sent)
    return Z_STREAM_ERROR;
  z->next_in = call.in_failed || !call.next ? NULL : call.next - unused;
  z->avail_in = call.left + unused;
  return result;
}

#endif
