/* SPDX-License-Identifier: MIT */
/* The entries of expat's compartment. XML_ names here are the library's. */
#include "gates.h"
#ifdef __LATTICE_BOX__
#include <string.h>

#define DEFINE_SETTING(result, fault, name, type, contract)                    \
  result lbox_expat_##name(XML_Parser parser, type value) {                    \
    return XML_##name(parser, value);                                          \
  }
#define DEFINE_QUERY(result, fault, name)                                      \
  result lbox_expat_##name(XML_Parser parser) { return XML_##name(parser); }
SETTINGS(DEFINE_SETTING)
QUERIES(DEFINE_QUERY)

XML_Parser lbox_expat_create(const char *encoding, const char *separator) {
  return XML_ParserCreate_MM(encoding, NULL, separator);
}

XML_Parser lbox_expat_create_child(XML_Parser parent, const char *context,
                                   const char *encoding) {
  return XML_ExternalEntityParserCreate(parent, context, encoding);
}

XML_Bool lbox_expat_reset(XML_Parser parser, const char *encoding) {
  void *tray = XML_GetUserData(parser);
  XML_Bool done = XML_ParserReset(parser, encoding);
  XML_SetUserData(parser, tray);
  return done;
}

void lbox_expat_free(XML_Parser parser) { XML_ParserFree(parser); }

void lbox_expat_use_tray(XML_Parser parser, struct tray *tray) {
  XML_SetUserData(parser, tray);
}

enum XML_Error lbox_expat_use_foreign_dtd(XML_Parser parser, XML_Bool on) {
  return XML_UseForeignDTD(parser, on);
}

void lbox_expat_use_triplets(XML_Parser parser, int on) {
  XML_SetReturnNSTriplet(parser, on);
}

void lbox_expat_default_current(XML_Parser parser) {
  XML_DefaultCurrent(parser);
}

enum XML_Status lbox_expat_parse(XML_Parser parser, const char *data, int size,
                                 int length, int is_final) {
  (void)size;
  return XML_Parse(parser, data, length, is_final);
}

uintptr_t lbox_expat_get_buffer(XML_Parser parser, int length) {
  return (uintptr_t)XML_GetBuffer(parser, length);
}

enum XML_Status lbox_expat_parse_buffer(XML_Parser parser, uintptr_t buffer,
                                        const char *data, int size, int length,
                                        int is_final) {
  if (size)
    memcpy((void *)buffer, data, size);
  return XML_ParseBuffer(parser, length, is_final);
}

struct place lbox_expat_locate(XML_Parser parser) {
  struct place place = {XML_GetCurrentByteIndex(parser),
                        XML_GetCurrentByteCount(parser), -1, 0};
  XML_GetInputContext(parser, &place.offset, &place.size);
  return place;
}

void lbox_expat_copy_input(XML_Parser parser, char *copy, int size) {
  const char *input = XML_GetInputContext(parser, NULL, NULL);
  if (input)
    memcpy(copy, input, size);
}

XML_ParsingStatus lbox_expat_status(XML_Parser parser) {
  XML_ParsingStatus status = {XML_FINISHED, XML_FALSE};
  XML_GetParsingStatus(parser, &status);
  return status;
}

const char *lbox_expat_base(XML_Parser parser) { return XML_GetBase(parser); }

const char *lbox_expat_error(enum XML_Error code) {
  return XML_ErrorString(code);
}

const char *lbox_expat_version(void) { return XML_ExpatVersion(); }

XML_Expat_Version lbox_expat_version_info(void) {
  return XML_ExpatVersionInfo();
}

enum XML_FeatureEnum lbox_expat_feature(int index, const char **name,
                                        long *value) {
  const XML_Feature *feature = XML_GetFeatureList() + index;
  *name = feature->name;
  *value = feature->value;
  return feature->feature;
}

#endif
