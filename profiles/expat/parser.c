/* SPDX-License-Identifier: MIT */
/* The application's functions that make, set up and free a parser. */
#include "parser.h"
#ifdef __LATTICE_BOX__

_Thread_local struct parser *lbox_expat_current;

static XML_Parser adopt(XML_Parser made) {
  if (!made)
    return NULL;
  lbox_t expat = lbox_find("expat");
  struct parser *p = malloc(sizeof *p);
  struct tray *tray = lbox_alloc(expat, sizeof *tray);
  void *handle = lbox_make_handle(expat, p);
  /* The library's allocator chose the tray, and the root reads it by words. */
  if (!tray || (uintptr_t)tray % _Alignof(struct tray) || !handle) {
    lbox_drop_handle(expat, handle);
    lbox_free(expat, tray);
    free(p);
    lbox_expat_free(made);
    return NULL;
  }
  *p = (struct parser){.inside = made,
                       .tray = tray,
                       .handle = handle,
                       .compartment = expat,
                       .attribute_count = -1,
                       .context_size = -1};
  lbox_expat_use_tray(made, tray);
  return (XML_Parser)p;
}

XML_Parser XML_ParserCreate(const char *encoding) {
  return XML_ParserCreate_MM(encoding, NULL, NULL);
}

XML_Parser XML_ParserCreateNS(const char *encoding, char separator) {
  return XML_ParserCreate_MM(encoding, NULL, &separator);
}

XML_Parser XML_ParserCreate_MM(const char *encoding,
                               const XML_Memory_Handling_Suite *suite,
                               const char *separator) {
  /* The library could not use the root's memory. */
  return suite ? NULL : adopt(lbox_expat_create(encoding, separator));
}

XML_Parser XML_ExternalEntityParserCreate(XML_Parser parent,
                                          const char *context,
                                          const char *encoding) {
  if (!parent)
    return NULL;
  XML_Parser child =
      adopt(lbox_expat_create_child(inside(parent), context, encoding));
  if (!child)
    return NULL;
  struct parser *from = record(parent), *p = record(child);
  p->now.on = from->now.on;
  p->now.user_data = from->now.user_data;
  p->now.handler_argument = from->now.handler_argument == from->now.user_data
                                ? from->now.user_data
                                : child;
  if (from->now.entity_argument != parent)
    p->now.entity_argument = from->now.entity_argument;
  p->on_encoding = from->on_encoding;
  p->encoding_argument = from->encoding_argument;
  return child;
}

/* Like expat's, these two do nothing in one of the parser's own handlers. */
XML_Bool XML_ParserReset(XML_Parser parser, const char *encoding) {
  struct parser *p = record(parser);
  if (!inside(parser) || p->depth || !lbox_expat_reset(p->inside, encoding))
    return XML_FALSE;
  lbox_expat_release_encoding(p);
  p->now = (struct document){0};
  p->has_place = false;
  p->context_size = -1;
  return XML_TRUE;
}

void XML_ParserFree(XML_Parser parser) {
  struct parser *p = record(parser);
  if (!p || p->depth)
    return;
  if (inside(parser)) {
    lbox_expat_free(p->inside);
    lbox_free(p->compartment, p->tray);
    lbox_drop_handle(p->compartment, p->handle);
  }
  lbox_expat_release_encoding(p);
  free(p->input.bytes);
  free(p->context.bytes);
  free(p);
}

void XML_SetUserData(XML_Parser parser, void *data) {
  if (!parser)
    return;
  struct document *now = &record(parser)->now;
  if (now->handler_argument == now->user_data)
    now->handler_argument = data;
  now->user_data = data;
}

void XML_UseParserAsHandlerArg(XML_Parser parser) {
  if (parser)
    record(parser)->now.handler_argument = parser;
}

void XML_SetExternalEntityRefHandlerArg(XML_Parser parser, void *argument) {
  if (parser)
    record(parser)->now.entity_argument = argument;
}

#define DEFINE_SETTER(name)                                                    \
  void XML_Set##name##Handler(XML_Parser parser,                               \
                              XML_##name##Handler handler) {                   \
    if (parser)                                                                \
      record(parser)->now.on.name = handler;                                   \
    lbox_expat_watch(inside(parser), ON_##name, handler);                      \
  }
EVENTS(DEFINE_SETTER)

#define DEFINE_PAIR(name)                                                      \
  void XML_Set##name##Handler(XML_Parser parser,                               \
                              XML_Start##name##Handler start,                  \
                              XML_End##name##Handler end) {                    \
    XML_SetStart##name##Handler(parser, start);                                \
    XML_SetEnd##name##Handler(parser, end);                                    \
  }
DEFINE_PAIR(Element)
DEFINE_PAIR(CdataSection)
DEFINE_PAIR(DoctypeDecl)
DEFINE_PAIR(NamespaceDecl)

void XML_SetDefaultHandlerExpand(XML_Parser parser,
                                 XML_DefaultHandler handler) {
  if (parser)
    record(parser)->now.on.Default = handler;
  lbox_expat_watch(inside(parser), ON_DefaultExpand, handler);
}

void XML_SetUnknownEncodingHandler(XML_Parser parser,
                                   XML_UnknownEncodingHandler handler,
                                   void *argument) {
  if (!parser)
    return;
  record(parser)->on_encoding = handler;
  record(parser)->encoding_argument = argument;
  lbox_expat_watch(inside(parser), ON_UnknownEncoding, handler);
}

enum XML_Error XML_UseForeignDTD(XML_Parser parser, XML_Bool on) {
  enum XML_Error error = lbox_expat_use_foreign_dtd(inside(parser), on);
  if (parser && !error)
    record(parser)->now.wants_foreign_dtd = on;
  return error;
}

void XML_SetReturnNSTriplet(XML_Parser parser, int on) {
  lbox_expat_use_triplets(inside(parser), on);
}

#define FORWARD(result, fault, name, type, contract)                           \
  result XML_##name(XML_Parser parser, type value) {                           \
    return lbox_expat_##name(inside(parser), value);                           \
  }
SETTINGS(FORWARD)

/* The application's memory is the root's, and so are content models. */
void *XML_MemMalloc(XML_Parser parser, size_t size) {
  return parser ? malloc(size) : NULL;
}

void *XML_MemRealloc(XML_Parser parser, void *memory, size_t size) {
  return parser ? realloc(memory, size) : NULL;
}

void XML_MemFree(XML_Parser parser, void *memory) {
  if (parser)
    free(memory);
}

void XML_FreeContentModel(XML_Parser parser, XML_Content *model) {
  XML_MemFree(parser, model);
}

#endif
