// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Checks XML files, and prints for each its counts and a hash of its content.
#include <expat.h>
#include <stdio.h>
#include <string.h>

struct counts {
  unsigned long elements, attributes, text, depth, deepest, hash;
};

static void mix(struct counts *counts, const char *bytes, size_t size) {
  for (size_t i = 0; i < size; i++)
    counts->hash = counts->hash * 33 + (unsigned char)bytes[i];
}

static void on_start(void *data, const char *name, const char **attributes) {
  struct counts *counts = data;
  counts->elements++;
  if (++counts->depth > counts->deepest)
    counts->deepest = counts->depth;
  mix(counts, name, strlen(name) + 1);
  for (; *attributes; attributes += 2) {
    counts->attributes++;
    mix(counts, attributes[0], strlen(attributes[0]) + 1);
    mix(counts, attributes[1], strlen(attributes[1]) + 1);
  }
}

static void on_end(void *data, const char *name) {
  struct counts *counts = data;
  counts->depth--;
  mix(counts, name, strlen(name) + 1);
}

static void on_text(void *data, const char *text, int size) {
  struct counts *counts = data;
  counts->text += size;
  mix(counts, text, size);
}

static int check(XML_Parser parser, const char *path, FILE *file) {
  struct counts counts = {0};
  XML_ParserReset(parser, NULL);
  XML_SetUserData(parser, &counts);
  XML_SetElementHandler(parser, on_start, on_end);
  XML_SetCharacterDataHandler(parser, on_text);
  char buffer[1 << 16];
  do {
    int size = (int)fread(buffer, 1, sizeof buffer, file);
    if (ferror(file)) {
      perror(path);
      return 1;
    }
    if (XML_Parse(parser, buffer, size, feof(file)) != XML_STATUS_OK) {
      printf("%s:%lu:%lu: %s\n", path, XML_GetCurrentLineNumber(parser),
             XML_GetCurrentColumnNumber(parser),
             XML_ErrorString(XML_GetErrorCode(parser)));
      return 1;
    }
  } while (!feof(file));
  printf("%s: %lu elements, %lu attributes, %lu bytes of text, depth %lu, "
         "hash %016lx\n",
         path, counts.elements, counts.attributes, counts.text, counts.deepest,
         counts.hash);
  return 0;
}

int main(int argc, char **argv) {
  XML_Parser parser = XML_ParserCreateNS(NULL, ' ');
  if (!parser) {
    fputs("xmlstat: out of memory\n", stderr);
    return 2;
  }
  int failures = 0;
  for (int i = 1; i < argc; i++) {
    FILE *file = fopen(argv[i], "rb");
    if (file) {
      failures += check(parser, argv[i], file);
      fclose(file);
    } else {
      perror(argv[i]);
      failures++;
    }
  }
  XML_ParserFree(parser);
  return failures != 0;
}
