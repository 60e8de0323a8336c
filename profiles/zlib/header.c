/* SPDX-License-Identifier: MIT */
/* The application's gz_header, which zlib reads and fills through a copy. */
#include "stream.h"
#ifdef __LATTICE_BOX__

/* zlib reads a header when it begins to write, and again after each reset. */
int lbox_zlib_send_header(struct stream *s) {
  const gz_header *h = s->header;
  if (!h || s->started)
    return Z_OK;
  const char *name = (char *)h->name, *comment = (char *)h->comment;
  uInt extra_size = h->extra ? h->extra_len & 0xffff : 0;
  struct header_facts facts = {
      .time = h->time,
      .text = h->text,
      .os = h->os,
      .hcrc = h->hcrc,
      .extra_len = h->extra ? h->extra_len : 0,
      .sizes = {h->extra ? (long)extra_size : -1,
                name ? (long)strlen(name) + 1 : -1,
                comment ? (long)strlen(comment) + 1 : -1}};
  return lbox_zlib_set_header(inner(s), DEFLATE_STREAM, &facts, h->extra,
                              extra_size, name, comment);
}

int deflateSetHeader(z_streamp z, gz_headerp header) {
  struct stream *s = record(z, DEFLATE_STREAM);
  if (!s)
    return Z_STREAM_ERROR;
  /* An empty header stands in until then, since this one may not be ready. */
  struct header_facts empty = {.sizes = {-1, -1, -1}};
  int result = lbox_zlib_set_header(
      inner(s), DEFLATE_STREAM, header ? &empty : NULL, NULL, 0, NULL, NULL);
  if (result == Z_OK)
    s->header = header;
  return result;
}

int inflateGetHeader(z_streamp z, gz_headerp h) {
  struct stream *s = record(z, INFLATE_STREAM);
  if (!s || !h)
    return Z_STREAM_ERROR;
  struct header_facts facts = {
      .sizes = {h->extra ? (long)MIN(h->extra_max, 0xffff) : -1,
                h->name ? (long)h->name_max : -1,
                h->comment ? (long)h->comm_max : -1}};
  int result = lbox_zlib_set_header(inner(s), INFLATE_STREAM, &facts, NULL, 0,
                                    NULL, NULL);
  if (result == Z_OK) {
    s->header = h;
    h->done = 0;
  }
  return result;
}

/* Text ends with a NUL unless it fills its buffer, as with zlib itself. */
static bool receive_field(Bytef **field, uInt capacity, bool is_text, long size,
                          uintptr_t from) {
  if (size < 0)
    *field = NULL;
  if (!*field)
    return true;
  if (size > capacity || !lbox_zlib_fetch(*field, from, size))
    return false;
  if (is_text && size < capacity)
    (*field)[size - !!size] = 0;
  return true;
}

bool lbox_zlib_receive_header(struct stream *s, int done) {
  gz_header *h = s->header;
  s->header = NULL;
  if (done < 0) {
    h->done = -1;
    return true;
  }
  struct header_facts facts;
  if (!lbox_zlib_get_header(inner(s), &facts) || facts.extra_len > 0xffff ||
      !receive_field(&h->extra, h->extra_max, false, facts.sizes[0],
                     facts.fields[0]) ||
      !receive_field(&h->name, h->name_max, true, facts.sizes[1],
                     facts.fields[1]) ||
      !receive_field(&h->comment, h->comm_max, true, facts.sizes[2],
                     facts.fields[2]))
    return false;
  h->text = facts.text;
  h->time = facts.time;
  h->xflags = facts.xflags;
  h->os = facts.os;
  h->hcrc = facts.hcrc;
  h->extra_len = facts.extra_len;
  h->done = 1;
  return true;
}

#endif
