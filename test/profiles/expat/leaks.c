// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Neither side grows when parsers come and go. Keeping them is the control.
//
// RUN: %{cc} %s %{in-box} -o %t
// RUN: lbox-run %t
// RUN: not lbox-run %t keep 2>&1 | grep 'grew by'
#include "../../run/Inputs/usage.h"
#include "Inputs/trace.h"

static void free_model(void *p, UNUSED const char *name, XML_Content *model) {
  XML_FreeContentModel(p, model);
}

static void look(void *p, UNUSED const char *name, UNUSED const char **list) {
  XML_GetInputContext(p, NULL, NULL);
  XML_GetBase(p);
}

static int descend(XML_Parser p, const char *context, UNUSED const char *base,
                   UNUSED const char *system_id, UNUSED const char *public_id) {
  XML_Parser child = XML_ExternalEntityParserCreate(p, context, NULL);
  int status = XML_Parse(child, "<b/>", 4, 1);
  XML_ParserFree(child);
  return status;
}

static int on_encoding(UNUSED void *data, UNUSED const char *name,
                       XML_Encoding *info) {
  for (int i = 0; i < 256; i++)
    info->map[i] = i;
  return XML_STATUS_OK;
}

static XML_Parser use(void) {
  static const char text[] = "<!DOCTYPE a [<!ELEMENT a (b, c, d)>"
                             "<!ENTITY e SYSTEM 'e'>]><a b='c'>&e;</a>";
  XML_Parser p = XML_ParserCreate("mine");
  XML_UseParserAsHandlerArg(p);
  XML_SetBase(p, "base");
  XML_SetUnknownEncodingHandler(p, on_encoding, NULL);
  XML_SetElementDeclHandler(p, free_model);
  XML_SetStartElementHandler(p, look);
  XML_SetExternalEntityRefHandler(p, descend);
  memcpy(XML_GetBuffer(p, sizeof text), text, sizeof text);
  if (!XML_ParseBuffer(p, sizeof text - 1, 1))
    abort();
  return p;
}

int main(int argc, UNUSED char **argv) {
  struct usage before;
  for (int i = 0; i < 1500; i++) {
    if (i == 500)
      before = measure_usage();
    XML_Parser p = use();
    if (argc == 1)
      XML_ParserFree(p);
  }
  expect_no_growth(before);
}
