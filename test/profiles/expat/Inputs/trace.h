// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Handlers that print what they get. Their user data is the parser.
#include <lbox/expat.h>
#include <stdio.h>
#include <string.h>

#define UNUSED __attribute__((unused))
#define SHOW(value) printf("%s = %ld\n", #value, (long)(value))

static inline const char *text_of(const char *s) { return s ? s : "(null)"; }

static inline void where(XML_Parser p) {
  XML_ParsingStatus status = {0};
  XML_GetParsingStatus(p, &status);
  int offset = 0, size = 0, count = XML_GetCurrentByteCount(p);
  const char *context = XML_GetInputContext(p, &offset, &size);
  printf("  at %lu:%lu, byte %ld, %d of %d [%.*s], state %d %d, error %d\n",
         XML_GetCurrentLineNumber(p), XML_GetCurrentColumnNumber(p),
         XML_GetCurrentByteIndex(p), offset, size, count,
         context ? context + offset : "", status.parsing, status.finalBuffer,
         XML_GetErrorCode(p));
}

static inline int parse(XML_Parser p, const char *text) {
  int status = XML_Parse(p, text, strlen(text), 1);
  printf("status %d\n", status);
  where(p);
  return status;
}

static inline void on_mark(UNUSED void *p) { puts("mark"); }

static inline void on_string(UNUSED void *p, const char *s) {
  printf("string %s\n", text_of(s));
}

static inline void on_pair(UNUSED void *p, const char *a, const char *b) {
  printf("pair %s %s\n", text_of(a), text_of(b));
}

static inline void on_text(UNUSED void *p, const char *s, int size) {
  printf("text [%.*s]\n", size, s);
}

static inline void on_start(void *p, const char *name, const char **list) {
  printf("start %s", name);
  for (; *list; list += 2)
    printf(" %s=%s", list[0], list[1]);
  printf(" specified %d id %d\n", XML_GetSpecifiedAttributeCount(p),
         XML_GetIdAttributeIndex(p));
  where(p);
}

static inline void on_xml(UNUSED void *p, const char *version,
                          const char *encoding, int standalone) {
  printf("xml %s %s %d\n", text_of(version), text_of(encoding), standalone);
}

static inline void on_doctype(UNUSED void *p, const char *name,
                              const char *system_id, const char *public_id,
                              int has_subset) {
  printf("doctype %s %s %s %d\n", name, text_of(system_id), text_of(public_id),
         has_subset);
}

static inline void show_model(const XML_Content *node) {
  printf(" %d/%d", node->type, node->quant);
  if (node->name)
    printf(" %s", node->name);
  if (!node->children)
    return;
  printf("(");
  for (unsigned i = 0; i < node->numchildren; i++)
    show_model(&node->children[i]);
  printf(" )");
}

static inline void on_element(void *p, const char *name, XML_Content *model) {
  printf("element %s:", name);
  show_model(model);
  puts("");
  XML_FreeContentModel(p, model);
}

static inline void on_attlist(UNUSED void *p, const char *element,
                              const char *name, const char *type,
                              const char *preset, int is_required) {
  printf("attlist %s %s %s %s %d\n", element, name, type, text_of(preset),
         is_required);
}

static inline void on_entity(UNUSED void *p, const char *name, int is_parameter,
                             const char *value, int size, const char *base,
                             const char *system_id, const char *public_id,
                             const char *notation) {
  printf("entity %s %d [%.*s] %d %s %s %s %s\n", name, is_parameter, size,
         value ? value : "", size, text_of(base), text_of(system_id),
         text_of(public_id), text_of(notation));
}

static inline void on_notation(UNUSED void *p, const char *name,
                               const char *base, const char *system_id,
                               const char *public_id) {
  printf("notation %s %s %s %s\n", name, text_of(base), text_of(system_id),
         text_of(public_id));
}

static inline void on_unparsed(void *p, const char *name, const char *base,
                               const char *system_id, const char *public_id,
                               const char *notation) {
  printf("unparsed %s, with ", name);
  on_notation(p, notation, base, system_id, public_id);
}

static inline void on_skipped(UNUSED void *p, const char *name,
                              int is_parameter) {
  printf("skipped %s %d\n", name, is_parameter);
}

static inline int on_not_standalone(UNUSED void *p) {
  return puts("not standalone") >= 0;
}

static inline int on_external(XML_Parser p, const char *context,
                              const char *base, const char *system_id,
                              const char *public_id) {
  printf("external %d %s %s %s\n", context != NULL, text_of(base),
         text_of(system_id), text_of(public_id));
  XML_Parser child = XML_ExternalEntityParserCreate(p, context, NULL);
  XML_SetUserData(child, child);
  int status = parse(child, context ? "<?xml encoding='UTF-8'?><part/>"
                                    : "<!ENTITY outer 'from the DTD'>");
  XML_ParserFree(child);
  return status;
}
