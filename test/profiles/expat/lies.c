// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// A lying expat cannot give a handler what the API rules out, choose its
// argument, or have it called out of turn. After its lie it sends one more
// event, which shows whether the parse went on.
//
// RUN: %{fresh} && %{cc} -flattice-box=expat -I%{profiles} -c %S/Inputs/liar.c
// RUN: llvm-nm -j --defined-only liar.o | grep ^XML_ > replaced
// RUN: llvm-objcopy --weaken-symbols=replaced %{library} boxed.a
// RUN: %{cc} %s %{glue} liar.o boxed.a -o boxed
// RUN: lbox-run ./boxed | FileCheck %s --match-full-lines
#include "Inputs/trace.h"

static XML_Parser parser;

static void on_tag(void *p, const char *name, const char **list) {
  printf("start %s %s=%s, specified %d, id %d\n", name, list[0], list[1],
         XML_GetSpecifiedAttributeCount(p), XML_GetIdAttributeIndex(p));
  XML_GetCurrentLineNumber(p);
}

static void on_comment(void *p, const char *text) {
  printf("comment %s for %s\n", text, p == parser ? "this parser" : "another");
  XML_DefaultCurrent(p);
}

static int convert(UNUSED void *p, UNUSED const char *s) {
  return puts("convert");
}

static int on_encoding(UNUSED void *p, UNUSED const char *name,
                       XML_Encoding *info) {
  info->map[0x80] = -2;
  info->convert = convert;
  info->release = on_mark;
  return XML_STATUS_OK;
}

static int tell(const char *lie) {
  XML_ParserFree(parser);
  parser = XML_ParserCreate(NULL);
  XML_UseParserAsHandlerArg(parser);
  XML_SetElementHandler(parser, on_tag, on_string);
  XML_SetCharacterDataHandler(parser, on_text);
  XML_SetCommentHandler(parser, on_comment);
  XML_SetDefaultHandler(parser, on_text);
  XML_SetEndCdataSectionHandler(parser, on_mark);
  XML_SetElementDeclHandler(parser, on_element);
  XML_SetEntityDeclHandler(parser, on_entity);
  XML_SetExternalEntityRefHandler(parser, on_external);
  XML_SetUnknownEncodingHandler(parser, on_encoding, NULL);
  return XML_Parse(parser, lie, strlen(lie) + 1, 0);
}

static void show(const char *lie) { printf("%s: %d\n", lie, tell(lie)); }

int main(void) {
  // CHECK: start e a=b, specified 2, id -1
  // CHECK-NEXT: mark
  // CHECK-NEXT: honest: 1
  show("honest");

  // Seven bytes have been given, so nothing lies beyond them.
  // CHECK-NEXT: at 1:0, byte 7, 1 of 2 [], state 0 0, error 23
  // CHECK-NEXT: at 1:0, byte 7, 1 of 2 [], state 0 0, error 23
  where(parser);
  where(parser);

  // CHECK-NEXT: the buffer is the root's own
  char *buffer = XML_GetBuffer(parser, 100);
  if (buffer != (char *)0x10000 && memset(buffer, 0, 100))
    puts("the buffer is the root's own");

  // CHECK-NEXT: element e: 6/0( 4/0 n )
  // CHECK-NEXT: mark
  // CHECK-NEXT: honest model: 1
  show("honest model");
  // CHECK-NEXT: start xxx xxx=xxx, specified 2, id -1
  // CHECK-NEXT: mark
  // CHECK-NEXT: no terminator: 1
  show("no terminator");
  // CHECK-NEXT: mark
  // CHECK-NEXT: no handler: 1
  show("no handler");
  // CHECK-NEXT: comment c for this parser
  // CHECK-NEXT: text [raw]
  // CHECK-NEXT: mark
  // CHECK-NEXT: own argument: 1
  show("own argument");
  // CHECK-NEXT: bad status: 0
  show("bad status");

  // The mark here is the encoding's release, which runs once.
  // CHECK-NEXT: convert
  // CHECK-NEXT: mark
  // CHECK-NEXT: released: 0
  show("released");
  // CHECK-NEXT: single byte: 0
  // CHECK-NEXT: mark
  show("single byte");

  static const char *const lies[] = {
      "odd list",     "odd tray",      "no list",        "no name",
      "no end name",  "no text",       "no comment",     "no value",
      "no system id", "empty tray",    "long tray",      "long list",
      "long text",    "negative text", "string outside", "missing child",
      "own child",    "nameless leaf", "unknown node",   "empty model",
      "no encoding"};
  int refused = 0;
  for (size_t i = 0; i < sizeof lies / sizeof *lies; i++)
    refused += tell(lies[i]) == XML_STATUS_ERROR;
  // CHECK-NEXT: 21 refused
  printf("%d refused\n", refused);

  // The library cannot use the root's allocator, so such a parser is refused.
  // CHECK-NEXT: with a memory suite: 0
  XML_Memory_Handling_Suite suite = {malloc, realloc, free};
  printf("with a memory suite: %d\n",
         !!XML_ParserCreate_MM(NULL, &suite, NULL));
}
