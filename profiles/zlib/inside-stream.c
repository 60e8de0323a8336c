/* SPDX-License-Identifier: MIT */
/* In the compartment: the z_stream that zlib sees, and the calls on it. */
#include "entries.h"
#ifdef __LATTICE_BOX__

const char *lbox_zlib_error(int code) { return zError(code); }

uLong lbox_zlib_any_bound(uLong size) { return deflateBound(NULL, size); }

uLong lbox_zlib_checksum(bool crc, uLong sum, const Bytef *data, uInt size) {
  return crc ? crc32(sum, data, size) : adler32(sum, data, size);
}

/* With no place for output, zlib refuses just the changes that would flush. */
static int set_params(z_stream *z, int level, int strategy, bool flushed) {
  char *before = (char *)z->msg;
  Bytef none;
  z->next_out = flushed ? &none : NULL;
  int result = deflateParams(z, level, strategy);
  if (!flushed && z->msg != before)
    result = MUST_FLUSH;
  z->msg = before;
  z->next_out = NULL;
  return result;
}

static int get_dictionary(z_stream *z, long *found,
                          int (*get)(z_streamp, Bytef *, uInt *)) {
  uInt size = 0;
  int result = get(z, z->next_out, &size);
  *found = size;
  if (z->next_out)
    z->avail_out -= size;
  return result;
}

static long perform(z_stream *z, struct stream_call *call) {
  long *a = call->arguments;
  switch (call->operation) {
  case DEFLATE_INIT:
    return deflateInit2(z, a[0], a[1], a[2], a[3], a[4]);
  case DEFLATE:
    return deflate(z, a[0]);
  case DEFLATE_BOUND:
    return deflateBound(z, a[0]);
  case DEFLATE_GET_DICTIONARY:
    return get_dictionary(z, a, deflateGetDictionary);
  case DEFLATE_PARAMS:
    return set_params(z, a[0], a[1], a[2]);
  case DEFLATE_PENDING: {
    int bits = 0, result = deflatePending(z, NULL, &bits);
    a[0] = bits;
    return result;
  }
  case DEFLATE_PRIME:
    return deflatePrime(z, a[0], a[1]);
  case DEFLATE_RESET:
    return deflateReset(z);
  case DEFLATE_RESET_KEEP:
    return deflateResetKeep(z);
  case DEFLATE_SET_DICTIONARY:
    return deflateSetDictionary(z, z->next_in, z->avail_in);
  case DEFLATE_TUNE:
    return deflateTune(z, a[0], a[1], a[2], a[3]);
  case INFLATE_INIT:
    return inflateInit2(z, a[0]);
  case INFLATE:
    return inflate(z, a[0]);
  case INFLATE_BACK_INIT:
    return inflateBackInit(z, a[0], z->next_out);
  case INFLATE_CODES_USED:
    return inflateCodesUsed(z);
  case INFLATE_GET_DICTIONARY:
    return get_dictionary(z, a, inflateGetDictionary);
  case INFLATE_MARK:
    return inflateMark(z);
  case INFLATE_PRIME:
    return inflatePrime(z, a[0], a[1]);
  case INFLATE_RESET:
    return inflateReset(z);
  case INFLATE_RESET2:
    return inflateReset2(z, a[0]);
  case INFLATE_RESET_KEEP:
    return inflateResetKeep(z);
  case INFLATE_SET_DICTIONARY:
    return inflateSetDictionary(z, z->next_in, z->avail_in);
  case INFLATE_SYNC:
    return inflateSync(z);
  case INFLATE_SYNC_POINT:
    return inflateSyncPoint(z);
  case INFLATE_UNDERMINE:
    return inflateUndermine(z, a[0]);
  case INFLATE_VALIDATE:
    return inflateValidate(z, a[0]);
  }
  return Z_STREAM_ERROR;
}

long lbox_zlib_stream(struct inner_stream *s, struct stream_call *call,
                      const Bytef *input, uInt size) {
  z_stream *z = &s->z;
  z->next_out = call->output
                    ? lbox_zlib_reserve(&s->output, call->room, call->output)
                    : NULL;
  if (call->output && !z->next_out)
    return Z_MEM_ERROR;
  call->output = (uintptr_t)z->next_out;
  z->avail_out = call->room;
  z->next_in = (Bytef *)input;
  z->avail_in = size;
  z->total_in = call->total_in;
  z->total_out = call->total_out;
  z->adler = call->adler;
  z->data_type = call->data_type;
  char unchanged = 0;
  z->msg = &unchanged;

  long result = perform(z, call);

  call->new_message = z->msg != &unchanged;
  if (!call->new_message)
    z->msg = NULL;
  call->used = size - z->avail_in;
  call->made = call->room - z->avail_out;
  call->total_in = z->total_in;
  call->total_out = z->total_out;
  call->adler = z->adler;
  call->data_type = z->data_type;
  call->header_done = s->header.done;
  if (call->operation < INFLATE_INIT)
    deflatePending(z, &call->pending, NULL);
  return result;
}

const char *lbox_zlib_message(struct inner_stream *s) { return s->z.msg; }

/* Gives zlib a header like this one, with fields of the stream's own. */
static int adopt_header(struct inner_stream *s, enum stream_kind kind,
                        gz_header header, const bool present[3], bool filled) {
  Bytef **places[] = {&header.extra, &header.name, &header.comment};
  size_t sizes[] = {header.extra_max, header.name_max, header.comm_max};
  Bytef *fields = calloc(1, sizes[0] + sizes[1] + sizes[2] + 1), *next = fields;
  if (!fields)
    return Z_MEM_ERROR;
  for (int i = 0; i < 3; next += sizes[i++]) {
    if (present[i] && filled)
      memcpy(next, *places[i], sizes[i]);
    *places[i] = present[i] ? next : NULL;
  }
  free(s->fields);
  s->fields = fields;
  s->header = header;
  return kind == DEFLATE_STREAM ? deflateSetHeader(&s->z, &s->header)
                                : inflateGetHeader(&s->z, &s->header);
}

int lbox_zlib_set_header(struct inner_stream *s, enum stream_kind kind,
                         const struct header_facts *facts, const Bytef *extra,
                         uInt extra_size, const char *name,
                         const char *comment) {
  if (!facts) {
    free(s->fields);
    s->fields = NULL;
    return deflateSetHeader(&s->z, NULL);
  }
  const long *sizes = facts->sizes;
  bool present[] = {sizes[0] >= 0, sizes[1] >= 0, sizes[2] >= 0};
  gz_header header = {.text = facts->text,
                      .time = facts->time,
                      .os = facts->os,
                      .hcrc = facts->hcrc,
                      .extra = (Bytef *)extra,
                      .name = (Bytef *)name,
                      .comment = (Bytef *)comment,
                      .extra_len = facts->extra_len,
                      .extra_max = MAX(sizes[0], (long)extra_size),
                      .name_max = MAX(sizes[1], 0),
                      .comm_max = MAX(sizes[2], 0)};
  return adopt_header(s, kind, header, present, kind == DEFLATE_STREAM);
}

static long text_size(const Bytef *text, uInt capacity) {
  if (!text)
    return -1;
  const Bytef *end = memchr(text, 0, capacity);
  return end ? end - text + 1 : (long)capacity;
}

bool lbox_zlib_get_header(struct inner_stream *s, struct header_facts *facts) {
  const gz_header *h = &s->header;
  *facts = (struct header_facts){
      .time = h->time,
      .text = h->text,
      .xflags = h->xflags,
      .os = h->os,
      .hcrc = h->hcrc,
      .extra_len = h->extra_len,
      .sizes = {h->extra ? (long)MIN(h->extra_len, h->extra_max) : -1,
                text_size(h->name, h->name_max),
                text_size(h->comment, h->comm_max)},
      .fields = {(uintptr_t)h->extra, (uintptr_t)h->name,
                 (uintptr_t)h->comment}};
  return true;
}

int lbox_zlib_copy(struct inner_stream *to, struct inner_stream *from,
                   enum stream_kind kind) {
  int result = kind == DEFLATE_STREAM ? deflateCopy(&to->z, &from->z)
                                      : inflateCopy(&to->z, &from->z);
  /* A failed copy may be left with the original's state. */
  if (result != Z_OK)
    to->z.state = NULL;
  if (result != Z_OK || !from->fields)
    return result;
  /* The copy may outlive the header that it shares with the original. */
  gz_header header = from->header;
  bool present[] = {header.extra, header.name, header.comment};
  result = adopt_header(to, kind, header, present, true);
  return result == Z_MEM_ERROR ? result : Z_OK;
}

int lbox_zlib_end(struct inner_stream *s, enum stream_kind kind) {
  int result = kind == DEFLATE_STREAM   ? deflateEnd(&s->z)
               : kind == INFLATE_STREAM ? inflateEnd(&s->z)
               : kind == BACK_STREAM    ? inflateBackEnd(&s->z)
                                        : Z_OK;
  lbox_zlib_retire(s->output);
  free(s->fields);
  return result;
}

struct back_source {
  struct back_call *call;
  Bytef piece[BACK_PIECE];
};

static unsigned pull(void *opaque, z_const unsigned char **data) {
  struct back_source *source = opaque;
  uInt size = lbox_zlib_back_next(source->call);
  lbox_zlib_back_take(source->call, source->piece, size);
  *data = source->piece;
  return size;
}

static int push(void *call, unsigned char *data, unsigned size) {
  return lbox_zlib_back_give(call, (uintptr_t)data, size);
}

int lbox_zlib_back(struct inner_stream *s, struct back_call *call,
                   uInt *unused) {
  struct back_source source;
  source.call = call;
  s->z.next_in = NULL;
  s->z.avail_in = 0;
  int result = inflateBack(&s->z, pull, &source, push, call);
  *unused = s->z.avail_in;
  return result;
}

#endif
