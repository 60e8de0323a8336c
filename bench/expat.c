// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Counts the instructions that expat takes over the start of a file, in each
// way of calling it. Build it plain and boxed, and run it by lbox-run --count.
#include "../examples/count/count.h"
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

static void row(const char *name, int bytes, int at_a_time) {
  size = bytes, chunk = at_a_time;
  long count = count_call(parse);
  printf("%-12s %6d bytes by %6d: %9ld, %ld events\n", name, size, chunk, count,
         events);
}

int main(int argc, char **argv) {
  FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  if (!file || fread(text, sizeof text, 1, file) != 1) {
    fprintf(stderr, "usage: expat FILE, of at least %zu bytes\n", sizeof text);
    return 2;
  }
  row("no handlers", sizeof text, 65536);
  has_handlers = true;
  row("XML_Parse", sizeof text, sizeof text);
  row("XML_Parse", sizeof text, 65536);
  row("XML_Parse", sizeof text, 100);
  row("XML_Parse", 1000, 1000);
  uses_buffer = true;
  row("XML_GetBuffer", sizeof text, 8192);
}
