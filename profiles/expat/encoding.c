/* SPDX-License-Identifier: MIT */
/* An encoding that the application supplies. Only its map crosses. */
#include "parser.h"
#ifdef __LATTICE_BOX__
#include <string.h>

/* Runs the application's release once, whether the library asks or not. */
void lbox_expat_release_encoding(struct parser *p) {
  XML_Encoding *encoding = p->encoding;
  p->encoding = NULL;
  p->depth++;
  if (encoding && encoding->release)
    encoding->release(encoding->data);
  p->depth--;
  free(encoding);
}

void lbox_expat_on_release(void) {
  struct parser *p = lbox_expat_current;
  if (!p || p->is_echoing)
    return;
  begin_handler(p);
  lbox_expat_release_encoding(p);
  end_handler(p);
}

int lbox_expat_on_encoding(const char *name, int *map) {
  struct parser *p = accept_event(name && map);
  if (!p || !p->on_encoding)
    return ENCODING_REFUSED;
  XML_Encoding info = {0};
  memset(info.map, -1, sizeof info.map);
  XML_Encoding *kept = malloc(sizeof *kept);
  if (!kept) {
    p->now.error = XML_ERROR_NO_MEMORY;
    return ENCODING_REFUSED;
  }
  begin_handler(p);
  int status = p->on_encoding(p->encoding_argument, name, &info);
  lbox_expat_release_encoding(p);
  end_handler(p);
  if (!status)
    info.convert = NULL;
  *kept = info;
  p->encoding = kept;
  memcpy(map, info.map, sizeof info.map);
  return !status        ? ENCODING_REFUSED
         : info.convert ? ENCODING_CONVERTED
                        : ENCODING_MAPPED;
}

int lbox_expat_on_convert(uint32_t bytes) {
  struct parser *p = lbox_expat_current;
  const XML_Encoding *encoding = p ? p->encoding : NULL;
  int length = encoding && encoding->convert ? encoding->map[bytes & 0xff] : 0;
  if (!accept_echo(length >= -4 && length <= -2))
    return -1;
  begin_handler(p);
  int character = encoding->convert(encoding->data, (const char *)&bytes);
  end_handler(p);
  return character;
}

#endif
