/* SPDX-License-Identifier: MIT */
/* The application's functions that feed a parser, and ask how far it is. */
#include "parser.h"
#ifdef __LATTICE_BOX__

static long clamp(long value, long least, long most) {
  return value < least ? least : value > most ? most : value;
}

static bool reserve(struct buffer *buffer, int size) {
  if (buffer->bytes && size <= buffer->capacity)
    return true;
  char *bytes = realloc(buffer->bytes, size ? size : 1);
  if (bytes)
    *buffer = (struct buffer){bytes, size};
  return bytes;
}

static bool begin_parsing(XML_Parser parser, int size) {
  struct parser *p = record(parser);
  if (!inside(parser) || p->depth || p->now.error)
    return false;
  p->now.fed += size;
  begin_events(p);
  return true;
}

static enum XML_Status end_parsing(struct parser *p, enum XML_Status status) {
  end_events(p);
  bool is_good = status == XML_STATUS_OK || status == XML_STATUS_SUSPENDED;
  return is_good && !p->now.error ? status : XML_STATUS_ERROR;
}

enum XML_Status XML_Parse(XML_Parser parser, const char *data, int length,
                          int is_final) {
  struct parser *p = record(parser);
  int size = data && length > 0 ? length : 0;
  if (!begin_parsing(parser, size))
    return XML_STATUS_ERROR;
  p->now.input_start = p->now.input_end = 0;
  p->context_size = -1;
  return end_parsing(p,
                     lbox_expat_parse(p->inside, data, size, length, is_final));
}

/* The application fills memory of the root's, which the library cannot aim. */
void *XML_GetBuffer(XML_Parser parser, int length) {
  struct parser *p = record(parser);
  if (!p || p->depth)
    return NULL;
  uintptr_t place = lbox_expat_get_buffer(inside(parser), length);
  if (!place || length < 0)
    return NULL;
  p->has_place = false;
  p->context_size = -1;
  if (!reserve(&p->input, length)) {
    p->now.error = XML_ERROR_NO_MEMORY;
    return NULL;
  }
  p->now.input_inside = place;
  p->now.input_start = 0;
  p->now.input_end = length;
  return p->input.bytes;
}

enum XML_Status XML_ParseBuffer(XML_Parser parser, int length, int is_final) {
  struct parser *p = record(parser);
  if (!p)
    return XML_STATUS_ERROR;
  int start = p->now.input_start;
  int size = clamp(length, 0, p->now.input_end - start);
  if (!begin_parsing(parser, size))
    return XML_STATUS_ERROR;
  p->context_size = -1;
  enum XML_Status status = lbox_expat_parse_buffer(
      p->inside, p->now.input_inside + start,
      size ? p->input.bytes + start : NULL, size, length, is_final);
  if (status != XML_STATUS_ERROR)
    p->now.input_start += size;
  return end_parsing(p, status);
}

enum XML_Status XML_ResumeParser(XML_Parser parser) {
  if (!begin_parsing(parser, 0))
    return XML_STATUS_ERROR;
  struct parser *p = record(parser);
  return end_parsing(p, lbox_expat_ResumeParser(p->inside));
}

void XML_DefaultCurrent(XML_Parser parser) {
  if (!inside(parser))
    return;
  struct parser *p = record(parser);
  bool was_echoing = p->is_echoing;
  p->is_echoing = true;
  begin_events(p);
  lbox_expat_default_current(p->inside);
  end_events(p);
  p->is_echoing = was_echoing;
}

/* Applications index their own input, and the context, with these. */
static struct place locate(XML_Parser parser) {
  struct parser *p = record(parser);
  if (!p)
    return (struct place){-1, 0, -1, 0};
  if (p->has_place)
    return p->place;
  struct place at = lbox_expat_locate(inside(parser));
  at.index = clamp(at.index, -1, p->now.fed);
  at.count = clamp(at.count, 0, at.index < 0 ? 0 : p->now.fed - at.index);
  if (at.offset < 0 || at.offset > at.size || at.size > p->now.fed)
    at.offset = -1;
  else
    at.count = clamp(at.count, 0, at.size - at.offset);
  p->has_place = true;
  return p->place = at;
}

XML_Index XML_GetCurrentByteIndex(XML_Parser parser) {
  return locate(parser).index;
}

int XML_GetCurrentByteCount(XML_Parser parser) { return locate(parser).count; }

/* The library's buffer stays as it is while it parses, so one copy serves. */
const char *XML_GetInputContext(XML_Parser parser, int *offset, int *size) {
  struct parser *p = record(parser);
  struct place at = locate(parser);
  if (at.offset < 0)
    return NULL;
  if (p->context_size < 0) {
    if (!reserve(&p->context, at.size))
      return NULL;
    lbox_expat_copy_input(inside(parser), p->context.bytes, at.size);
    if (lbox_is_faulted(p->compartment))
      return NULL;
    p->context_size = at.size;
  }
  if (at.size != p->context_size)
    return NULL;
  if (offset)
    *offset = at.offset;
  if (size)
    *size = at.size;
  return p->context.bytes;
}

XML_Size XML_GetCurrentLineNumber(XML_Parser parser) {
  return lbox_expat_GetCurrentLineNumber(inside(parser));
}

XML_Size XML_GetCurrentColumnNumber(XML_Parser parser) {
  return lbox_expat_GetCurrentColumnNumber(inside(parser));
}

void XML_GetParsingStatus(XML_Parser parser, XML_ParsingStatus *status) {
  if (!parser)
    return;
  *status = lbox_expat_status(inside(parser));
  if ((unsigned)status->parsing > XML_SUSPENDED)
    status->parsing = XML_FINISHED;
}

/* A start handler indexes its attributes with these two. */
int XML_GetSpecifiedAttributeCount(XML_Parser parser) {
  int count = lbox_expat_GetSpecifiedAttributeCount(inside(parser));
  if (!parser || record(parser)->attribute_count < 0)
    return count;
  return clamp(count, 0, record(parser)->attribute_count) & ~1;
}

int XML_GetIdAttributeIndex(XML_Parser parser) {
  int index = lbox_expat_GetIdAttributeIndex(inside(parser));
  int count = parser ? record(parser)->attribute_count : -1;
  return index < 0 || index % 2 || (count >= 0 && index >= count) ? -1 : index;
}

#endif
