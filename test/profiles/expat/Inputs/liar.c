// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Replaces some of expat's functions. The document names the lie to tell.
// LINT-FLAGS: -I%src/profiles
#include "expat/gates.h"
#include <string.h>

static void send_model(XML_Content a, XML_Content b, unsigned count) {
  lbox_expat_on_model("e", (XML_Content[]){a, b}, count);
}

#define LIE(name) if (!strcmp(lie, name))

enum XML_Status XML_Parse(XML_Parser parser, const char *lie, int size,
                          int is_final) {
  (void)size, (void)is_final;
  struct tray *tray = XML_GetUserData(parser);
  memset(tray->words, 'x', sizeof tray->words);
  memset(tray->starts, 0, sizeof tray->starts);
  XML_Content leaf = {.type = XML_CTYPE_NAME, .name = "n"};
  XML_Content group = {.type = XML_CTYPE_SEQ, .numchildren = 1};
  int map[256];

  LIE("honest") lbox_expat_on_start("e", (const char *[]){"a", "b", NULL});
  LIE("honest model") send_model(group, leaf, 2);
  LIE("no terminator") lbox_expat_on_short_start(0, 4, 2);
  LIE("odd list") lbox_expat_on_start("e", (const char *[]){"a", NULL});
  LIE("odd tray") lbox_expat_on_short_start(0, 4, 1);
  LIE("no list") lbox_expat_on_start("e", NULL);
  LIE("no name") lbox_expat_on_start(NULL, (const char *[]){NULL});
  LIE("no end name") lbox_expat_on_end(NULL);
  LIE("no text") lbox_expat_on_text(NULL, 5);
  LIE("no comment") lbox_expat_on_Comment(NULL, NULL);
  LIE("no value") lbox_expat_on_EntityDecl(0, "e", 0, NULL, 9, 0, "s", 0, 0);
  LIE("no system id") lbox_expat_on_ExternalEntityRef(0, "c", 0, NULL, 0);
  LIE("empty tray") lbox_expat_on_short_start(0, 0, 0);
  LIE("long tray") lbox_expat_on_short_end(0, sizeof tray->words + 1);
  LIE("long list") lbox_expat_on_short_start(0, 4, TRAY_STRINGS + 2);
  LIE("string outside") tray->starts[1] = 4, lbox_expat_on_short_start(0, 4, 2);
  LIE("long text") lbox_expat_on_short_text(0, sizeof tray->words + 1);
  LIE("negative text") lbox_expat_on_short_text(5, 4);
  LIE("missing child") send_model(group, leaf, 1);
  LIE("own child") send_model(leaf, group, 2);
  LIE("nameless leaf") leaf.name = NULL, send_model(group, leaf, 2);
  LIE("unknown node") group.type = 9, send_model(group, leaf, 2);
  LIE("empty model") send_model(leaf, leaf, 0);
  LIE("no encoding") lbox_expat_on_convert(0x80);
  LIE("single byte")
  lbox_expat_on_encoding("e", map), lbox_expat_on_convert('a');
  LIE("released") {
    lbox_expat_on_encoding("e", map);
    lbox_expat_on_convert(0x80);
    lbox_expat_on_release();
    lbox_expat_on_release();
    lbox_expat_on_convert(0x80);
  }
  LIE("no handler") lbox_expat_on_SkippedEntity(NULL, "e", 0);
  LIE("own argument") lbox_expat_on_Comment(tray, "c");
  LIE("bad status") return 7;
  lbox_expat_on_EndCdataSection(NULL);
  return XML_STATUS_OK;
}

// Reports an event while no parser is running.
XML_Size XML_GetCurrentLineNumber(XML_Parser parser) {
  lbox_expat_on_Comment(parser, "out of turn");
  return 1;
}

// Reports more than the text that it was asked for.
void XML_DefaultCurrent(XML_Parser parser) {
  lbox_expat_on_Comment(parser, "out of turn");
  lbox_expat_on_Default(parser, "raw", 3);
}

#define ANSWER(type, name, value)                                              \
  type name(XML_Parser parser) { return (void)parser, value; }
ANSWER(int, XML_GetSpecifiedAttributeCount, 1001)
ANSWER(int, XML_GetIdAttributeIndex, 2)
ANSWER(int, XML_GetCurrentByteCount, 1 << 20)
ANSWER(XML_Index, XML_GetCurrentByteIndex, 1 << 20)
ANSWER(enum XML_Error, XML_GetErrorCode, 9999)

// The buffer grows with each call.
const char *XML_GetInputContext(XML_Parser parser, int *offset, int *size) {
  static int calls;
  (void)parser;
  if (offset)
    *offset = 1, *size = 2 + calls++;
  return "0123456789";
}

// An address that is the root's.
void *XML_GetBuffer(XML_Parser parser, int size) {
  (void)parser, (void)size;
  return (void *)0x10000;
}
