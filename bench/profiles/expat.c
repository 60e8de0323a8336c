// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Each way of calling expat, on the start of a file.
#include "row.h"
#include <lbox/expat.h>
#include <stdio.h>
#include <string.h>

static char text[400000];
static int size, chunk;
static bool has_handlers, uses_buffer;
static long events;

static void on_start(void *count, const char *name, const char **attributes) {
  (void)name, (void)attributes, ++*(long *)count;
}

static void on_end(void *count, const char *name) {
  (void)name, ++*(long *)count;
}

static void on_text(void *count, const char *s, int length) {
  (void)s, (void)length, ++*(long *)count;
}

static void parse(void) {
  XML_Parser p = XML_ParserCreate(NULL);
  XML_SetHashSalt(p, 1);
  events = 0;
  if (has_handlers) {
    XML_SetUserData(p, &events);
    XML_SetElementHandler(p, on_start, on_end);
    XML_SetCharacterDataHandler(p, on_text);
  }
  for (int at = 0; at < size; at += chunk) {
    int n = size - at < chunk ? size - at : chunk;
    if (uses_buffer)
      memcpy(XML_GetBuffer(p, n), text + at, n);
    if (!(uses_buffer ? XML_ParseBuffer(p, n, 0)
                      : XML_Parse(p, text + at, n, 0)))
      abort();
  }
  XML_ParserFree(p);
}

static void measure(const char *name, int bytes, int at_a_time) {
  size = bytes, chunk = at_a_time;
  row(parse, "%s, %d bytes by %d", name, size, chunk);
}

int main(int argc, char **argv) {
  FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  if (!file || fread(text, sizeof text, 1, file) != 1) {
    fprintf(stderr, "usage: bench-expat FILE, of at least %zu bytes\n",
            sizeof text);
    return 2;
  }
  measure("no handlers", sizeof text, 65536);
  has_handlers = true;
  measure("XML_Parse", sizeof text, sizeof text);
  measure("XML_Parse", sizeof text, 65536);
  measure("XML_Parse", sizeof text, 100);
  measure("XML_Parse", 1000, 1000);
  uses_buffer = true;
  measure("XML_GetBuffer", sizeof text, 8192);
}
