/* SPDX-License-Identifier: MIT */
/*
 * The functions that move data through a stream. A program may offer far more
 * input than one call can take, so it crosses in slices, until zlib stops where
 * it would have with all of it.
 */
#include "stream.h"
#ifdef __LATTICE_BOX__

#define WINDOW (1U << MAX_WBITS)

static int step(struct stream *s, struct stream_call *call, uInt slice,
                Bytef *output) {
  z_stream *z = s->owner;
  int result = lbox_zlib_call(s, call, z->next_in, slice, output);
  if (call->used) {
    z->next_in += call->used;
    z->avail_in -= call->used;
  }
  if (call->made) {
    z->next_out += call->made;
    z->avail_out -= call->made;
  }
  return result;
}

/*
 * A slice ends where deflate's own reads do, a whole number of windows in, so
 * slicing does not change its output. At level 0 the sizes of the blocks follow
 * from those of the buffers, so it must see all that it can take.
 */
static uInt deflate_slice(const struct stream *s) {
  const z_stream *z = s->owner;
  if (s->level == 0)
    return MIN(z->avail_in, z->avail_out + 4UL * WINDOW);
  if (z->avail_in <= 2 * WINDOW)
    return z->avail_in;
  return s->fed < WINDOW ? 2 * WINDOW - s->fed : WINDOW - s->fed % WINDOW;
}

int deflate(z_streamp z, int flush) {
  struct stream *s = record(z, DEFLATE_STREAM);
  if (!s || flush < Z_NO_FLUSH || flush > Z_BLOCK)
    return Z_STREAM_ERROR;
  int result = lbox_zlib_send_header(s);
  for (bool more = true, moved = false; more && result == Z_OK; moved = true) {
    /* If what is pending fills the output, deflate does not look at input. */
    bool draining = s->pending >= z->avail_out && z->next_in;
    uInt slice = draining ? 0 : deflate_slice(s);
    bool last = draining || slice == z->avail_in;
    uInt room =
        MIN(z->avail_out,
            s->level ? OUTPUT_LIMIT : slice * 65UL / 64 + 2UL * OUTPUT_LIMIT);
    struct stream_call call = {.operation = DEFLATE,
                               .room = room,
                               .arguments = {last ? flush : Z_NO_FLUSH}};
    result = step(s, &call, slice, z->next_out);
    s->fed += call.used;
    s->started |= call.made != 0;
    more = z->avail_out && (call.made == room || (!last && call.used == slice));
    /* The room may have been filled by the last output that there was. */
    if (result == Z_BUF_ERROR && moved)
      return Z_OK;
  }
  if (result == Z_OK && flush == Z_FULL_FLUSH && z->avail_out)
    s->fed = 0;
  return result;
}

int deflateParams(z_streamp z, int level, int strategy) {
  struct stream *s = record(z, DEFLATE_STREAM);
  if (!s)
    return Z_STREAM_ERROR;
  struct stream_call call = {.operation = DEFLATE_PARAMS,
                             .arguments = {level, strategy, false}};
  int result = lbox_zlib_call(s, &call, NULL, 0, NULL);
  if (result == MUST_FLUSH) {
    if (deflate(z, Z_BLOCK) == Z_STREAM_ERROR)
      return Z_STREAM_ERROR;
    if (z->avail_in)
      return Z_BUF_ERROR;
    call = (struct stream_call){.operation = DEFLATE_PARAMS,
                                .arguments = {level, strategy, true}};
    result = lbox_zlib_call(s, &call, NULL, 0, NULL);
  }
  if (result == Z_OK)
    s->level = level;
  return result;
}

/* The next slice is larger if this one was all used, and else near what was. */
static void adjust_appetite(struct stream *s, uInt slice, uInt used) {
  if (used < slice)
    s->appetite = MIN(used + used / 2 + 64, s->appetite);
  else if (slice == s->appetite)
    s->appetite = MIN(4 * slice, OUTPUT_LIMIT);
}

static bool stopped_at_block(const z_stream *z, int flush) {
  return (flush == Z_BLOCK && z->data_type & 128) ||
         (flush == Z_TREES && z->data_type & (128 | 256));
}

int inflate(z_streamp z, int flush) {
  struct stream *s = record(z, INFLATE_STREAM);
  if (!s)
    return Z_STREAM_ERROR;
  for (bool moved = false;; moved = true) {
    uInt slice = MIN(z->avail_in, s->appetite),
         room = MIN(z->avail_out, OUTPUT_LIMIT);
    struct stream_call call = {
        .operation = INFLATE, .room = room, .arguments = {flush}};
    int result = step(s, &call, slice, z->next_out);
    if (s->header && call.header_done &&
        !lbox_zlib_receive_header(s, call.header_done))
      return Z_STREAM_ERROR;
    adjust_appetite(s, slice, call.used);
    if (result != Z_OK && result != Z_BUF_ERROR)
      return result;
    bool more = (call.used == slice && z->avail_in) ||
                (call.made == room && z->avail_out);
    if (!more || stopped_at_block(z, flush))
      return moved && flush != Z_FINISH ? Z_OK : result;
  }
}

int inflateSync(z_streamp z) {
  struct stream *s = record(z, INFLATE_STREAM);
  if (!s)
    return Z_STREAM_ERROR;
  for (uInt slice = 256;; slice = MIN(2 * slice, OUTPUT_LIMIT)) {
    struct stream_call call = {.operation = INFLATE_SYNC};
    int result = step(s, &call, MIN(z->avail_in, slice), NULL);
    if (result == Z_OK)
      s->header = NULL;
    if (result != Z_DATA_ERROR || !call.used || !z->avail_in)
      return result;
  }
}

#endif
