/* SPDX-License-Identifier: MIT */
/* The handlers that the library gets, where an event needs packing to cross. */
#include "gates.h"
#ifdef __LATTICE_BOX__
#include <string.h>

#define INSIDE LBOX_COMPARTMENT("expat") static

/* The tray gets the aligned words that hold a string, in the same pages. */
typedef uint64_t __attribute__((may_alias)) word;
#define START(string) ((uintptr_t)(string) % sizeof(word))

/* Returns the end of the copy, or null if the tray is full. */
INSIDE inline word *pack(struct tray *tray, word *to, const char *string) {
  const word ones = 0x0101010101010101;
  const word *from = (const word *)(string - START(string));
  word before = ((word)1 << START(string) * 8) - 1;
  for (word bytes = *from | before; to != tray->words + TRAY_WORDS;
       bytes = *++from) {
    *to++ = bytes;
    if ((bytes - ones) & ~bytes & ones << 7)
      return to;
  }
  return NULL;
}

INSIDE inline size_t used(struct tray *tray, const word *end) {
  return (end - tray->words) * sizeof(word);
}

INSIDE void lbox_expat_on_StartElement(void *user, const char *name,
                                       const char **attributes) {
  struct tray *tray = user;
  word *end = pack(tray, tray->words, name);
  size_t count = 0;
  for (; end && attributes[count] && count < TRAY_STRINGS; count++) {
    tray->starts[count] = used(tray, end) + START(attributes[count]);
    end = pack(tray, end, attributes[count]);
  }
  if (end && !attributes[count])
    lbox_expat_on_short_start(START(name), used(tray, end), count);
  else
    lbox_expat_on_start(name, attributes);
}

INSIDE void lbox_expat_on_EndElement(void *user, const char *name) {
  struct tray *tray = user;
  word *end = pack(tray, tray->words, name);
  if (end)
    lbox_expat_on_short_end(START(name), used(tray, end));
  else
    lbox_expat_on_end(name);
}

__attribute__((no_builtin)) INSIDE void
lbox_expat_on_CharacterData(void *user, const char *text, int size) {
  struct tray *tray = user;
  size_t start = START(text), end = start + (unsigned)size;
  if (end > sizeof tray->words) {
    lbox_expat_on_text(text, size);
    return;
  }
  word *to = tray->words;
  for (const char *from = text - start; from < text + size; from += sizeof *to)
    *to++ = *(const word *)from;
  lbox_expat_on_short_text(start, end);
}

/* expat lays the tree out breadth first, and frees it with free. */
INSIDE void lbox_expat_on_ElementDecl(void *user, const char *name,
                                      XML_Content *model) {
  (void)user;
  unsigned count = 1;
  for (unsigned i = 0; i < count; i++)
    count += model[i].numchildren;
  lbox_expat_on_model(name, model, count);
  free(model);
}

/* lengths has the size of the character that each byte begins. */
INSIDE int convert(void *lengths, const char *character) {
  size_t size = ((unsigned char *)lengths)[(unsigned char)*character];
  uint32_t bytes = 0;
  memcpy(&bytes, character, size);
  return lbox_expat_on_convert(bytes);
}

INSIDE void release(void *lengths) {
  free(lengths);
  lbox_expat_on_release();
}

INSIDE int on_encoding(void *unused, const char *name, XML_Encoding *info) {
  (void)unused;
  unsigned char *lengths = malloc(256);
  if (!lengths)
    return XML_STATUS_ERROR;
  int answer = lbox_expat_on_encoding(name, info->map);
  for (int i = 0; i < 256; i++)
    lengths[i] = info->map[i] >= -4 && info->map[i] < 0 ? -info->map[i] : 1;
  info->data = lengths;
  info->convert = answer == ENCODING_CONVERTED ? convert : NULL;
  info->release = release;
  return answer != ENCODING_REFUSED;
}

void lbox_expat_watch(XML_Parser parser, enum event event, bool on) {
#define WATCH(name)                                                            \
  case ON_##name:                                                              \
    XML_Set##name##Handler(parser, on ? lbox_expat_on_##name : NULL);          \
    break;
  switch (event) {
    EVENTS(WATCH)
  case ON_DefaultExpand:
    XML_SetDefaultHandlerExpand(parser, on ? lbox_expat_on_Default : NULL);
    break;
  case ON_UnknownEncoding:
    XML_SetUnknownEncodingHandler(parser, on ? on_encoding : NULL, NULL);
    break;
  }
}

#endif
