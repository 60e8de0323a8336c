/* SPDX-License-Identifier: MIT */
/*
 * Getters that give pointers. These cannot fail, so if libpng's answer is
 * impossible the chunk counts as missing, and the next call that can fail does.
 */
#include "call.h"
#include <string.h>

#define GET(name, ...)                                                         \
  (png && info ? ASK(png, QUIET,                                               \
                     INSIDE(get_##name)(png->inner, info->inner, __VA_ARGS__)) \
               : 0)

/* Copies all of an info's member from the library. */
#define FETCH(member, from)                                                    \
  lbox_png_fetch(png, (void *)&info->member, from, sizeof info->member)

static bool is_within(png_const_structp png, int count, int most) {
  return (count >= 0 && count <= most) ||
         lbox_png_break(png, "libpng gave a count that is out of range");
}

/* An application that was told of no tRNS leaves no room for alpha. */
static void tell_no_tRNS(png_const_structp png, png_const_infop info) {
  if (png && info && info->has_file_tRNS && png->is_transparent &&
      !png->has_started)
    lbox_png_break(png, "libpng both reported and denied a tRNS chunk");
}

png_uint_32 png_get_valid(png_const_structp png, png_const_infop info,
                          png_uint_32 mask) {
  png_uint_32 valid = GET(valid, mask) & ~PNG_INFO_IDAT;
  if (mask & ~valid & PNG_INFO_tRNS)
    tell_no_tRNS(png, info);
  return (valid | (png && info && info->has_rows ? PNG_INFO_IDAT : 0)) & mask;
}

png_const_bytep png_get_signature(png_const_structp png, png_const_infop info) {
  if (!png || !info)
    return NULL;
  FETCH(signature,
        ASK(png, QUIET, INSIDE(get_signature)(png->inner, info->inner)));
  return info->signature;
}

#define STRUCT_GETTER(chunk, type, member, also)                               \
  png_uint_32 png_get_##chunk(png_const_structp png, png_infop info,           \
                              __typeof__(type) *result) {                      \
    type from = NULL;                                                          \
    if (!result || !GET(chunk, &from) || !FETCH(member, from))                 \
      return 0;                                                                \
    also;                                                                      \
    *result = (type)&info->member;                                             \
    return PNG_INFO_##chunk;                                                   \
  }
STRUCT_GETTER(bKGD, png_color_16p, background, info->gave_background = true)
STRUCT_GETTER(sBIT, png_color_8p, significant, )
STRUCT_GETTER(tIME, png_timep, time, )
STRUCT_GETTER(hIST, png_uint_16p, histogram, )

/* Any pixel may index the copy. Its size, once told, stays. */
png_uint_32 png_get_PLTE(png_const_structp png, png_infop info,
                         png_colorp *palette, int *size) {
  png_colorp from = NULL;
  int count = 0;
  if (!palette || !GET(PLTE, &from, &count))
    return 0;
  int most =
      info->palette_size ? info->palette_size
      : png->header.color == PNG_COLOR_TYPE_PALETTE && png->header.depth < 8
          ? 1 << png->header.depth
          : COLORS;
  if (!is_within(png, count, most) || !FETCH(palette, from))
    return 0;
  if (!info->palette_size)
    info->palette_size = count;
  info->gave_palette = true;
  *palette = info->palette;
  GIVE(size, info->palette_size);
  return PNG_INFO_PLTE;
}

static int most_alphas(png_const_structp png, png_infop info) {
  if (info->most_alphas)
    return info->most_alphas;
  png_colorp palette;
  if (!info->palette_size)
    png_get_PLTE(png, info, &palette, NULL);
  return info->palette_size ? info->palette_size : 1;
}

png_uint_32 png_get_tRNS(png_const_structp png, png_infop info,
                         png_bytep *alphas, int *size, png_color_16p *color) {
  png_bytep from = NULL;
  png_color_16p color_from = NULL;
  int count = 0;
  bool found = GET(tRNS, &from, &count, &color_from);
  if (!found || !count)
    tell_no_tRNS(png, info);
  if (!found)
    return 0;
  /* There are alphas while the image has a palette, and else one colour. */
  bool is_indexed = png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE;
  bool has_alphas = is_indexed && (from || count);
  if (!is_within(png, count, most_alphas(png, info)) ||
      !FETCH(transparent, color_from) || (has_alphas && !FETCH(alphas, from)))
    return 0;
  GIVE(alphas, has_alphas ? info->alphas : NULL);
  GIVE(size, count);
  GIVE(color, &info->transparent);
  return size || (is_indexed ? !!alphas : !!color) ? PNG_INFO_tRNS : 0;
}

/* Each of these replaces a pointer of the library's by one to a copy. */
#define KEEP(pointer, size)                                                    \
  ((pointer) = lbox_png_keep(png, info, pointer, size))
#define KEEP_STRING(pointer)                                                   \
  ((pointer) = lbox_png_keep_string(png, info, pointer))

png_uint_32 png_get_iCCP(png_const_structp png, png_infop info, png_charpp name,
                         int *method, png_bytepp profile, png_uint_32 *size) {
  char *its_name = NULL;
  png_bytep data = NULL;
  png_uint_32 count = 0;
  if (!name || !profile || !size || !GET(iCCP, &its_name, &data, &count) ||
      !KEEP_STRING(its_name) || !KEEP(data, count))
    return 0;
  /* A profile begins with its own length, and a reader may go by that. */
  if (count < 132 || png_get_uint_32(data) != count)
    return lbox_png_break(png, "libpng gave a profile of the wrong length");
  *name = its_name;
  *profile = data;
  *size = count;
  GIVE(method, PNG_COMPRESSION_TYPE_BASE);
  return PNG_INFO_iCCP;
}

png_uint_32 png_get_eXIf_1(png_const_structp png, png_const_infop info,
                           png_uint_32 *size, png_bytep *exif) {
  uintptr_t from = 0;
  png_uint_32 count = 0;
  if (!exif || !GET(eXIf_1, &count, &from))
    return 0;
  png_bytep data = (png_bytep)from;
  if (!KEEP(data, count))
    return 0;
  *exif = data;
  GIVE(size, count);
  return PNG_INFO_eXIf;
}

png_uint_32 png_get_sCAL_s(png_const_structp png, png_const_infop info,
                           int *unit, png_charpp width, png_charpp height) {
  char *x = NULL, *y = NULL;
  int its_unit = 0;
  if (!GET(sCAL_s, &its_unit, &x, &y) || !KEEP_STRING(x) || !KEEP_STRING(y))
    return 0;
  *unit = its_unit;
  *width = x;
  *height = y;
  return PNG_INFO_sCAL;
}

static bool adopt_string(png_const_structp png, png_infop info, void *item) {
  return KEEP_STRING(*(char **)item);
}

png_uint_32 png_get_pCAL(png_const_structp png, png_infop info,
                         png_charp *purpose, png_int_32 *x0, png_int_32 *x1,
                         int *type, int *count, png_charp *units,
                         png_charpp *params) {
  char *strings[2] = {0}, **list = NULL;
  int numbers[4] = {0};
  if (!purpose || !x0 || !x1 || !type || !count || !units || !params ||
      !GET(pCAL, strings, numbers, &list) || !is_within(png, numbers[3], 255) ||
      !KEEP_STRING(strings[0]) || !KEEP_STRING(strings[1]) ||
      !(list = lbox_png_keep_array(png, info, list, numbers[3], sizeof *list,
                                   adopt_string)))
    return 0;
  *purpose = strings[0];
  *units = strings[1];
  *x0 = numbers[0];
  *x1 = numbers[1];
  *type = numbers[2];
  *count = numbers[3];
  *params = list;
  return PNG_INFO_pCAL;
}

/* A list never gets shorter than the application was told, unless it asks. */
static int refresh(png_const_structp png, png_infop info, struct list *list,
                   __typeof__(INSIDE(get_text)) *get, size_t size,
                   lbox_png_adopter *adopt) {
  void *from = NULL;
  int count = ASK(png, QUIET, get(png->inner, info->inner, &from));
  if (count < list->count)
    lbox_png_break(png, "libpng has lost some chunks");
  else if (count &&
           (from = lbox_png_keep_array(png, info, from, count, size, adopt)))
    *list = (struct list){from, count};
  return list->count;
}

/* png_free_data leaves an item with a null key, and its other pointers stale.
 */
static bool adopt_text(png_const_structp png, png_infop info, void *item) {
  png_textp t = item;
  if (!t->key && info->has_gaps) {
    *t = (png_text){.compression = t->compression};
    return true;
  }
  bool is_international = t->compression > 0;
  if (!is_international)
    t->lang = t->lang_key = NULL;
  if (!KEEP_STRING(t->key) || !KEEP_STRING(t->text) ||
      (is_international &&
       (!KEEP_STRING(t->lang) || !KEEP_STRING(t->lang_key))))
    return false;
  t->text_length = is_international ? 0 : strlen(t->text);
  t->itxt_length = is_international ? strlen(t->text) : 0;
  return true;
}

int png_get_text(png_const_structp png, png_infop info, png_textp *texts,
                 int *size) {
  int count = png && info ? refresh(png, info, &info->texts, INSIDE(get_text),
                                    sizeof **texts, adopt_text)
                          : 0;
  if (count)
    GIVE(texts, info->texts.items);
  GIVE(size, count);
  return count;
}

static bool adopt_palette(png_const_structp png, png_infop info, void *item) {
  png_sPLT_tp p = item;
  if (!p->name && info->has_gaps) {
    *p = (png_sPLT_t){.depth = p->depth};
    return true;
  }
  return is_within(png, p->nentries, INT_MAX) && KEEP_STRING(p->name) &&
         KEEP(p->entries, p->nentries * sizeof *p->entries);
}

int png_get_sPLT(png_const_structp png, png_infop info, png_sPLT_tpp palettes) {
  if (!png || !info || !palettes)
    return 0;
  int count = refresh(png, info, &info->palettes, INSIDE(get_sPLT),
                      sizeof **palettes, adopt_palette);
  *palettes = info->palettes.items;
  return count;
}

static bool adopt_unknown(png_const_structp png, png_infop info, void *item) {
  png_unknown_chunkp chunk = item;
  chunk->name[4] = 0;
  if (!chunk->data)
    chunk->size = 0;
  return !chunk->data || KEEP(chunk->data, chunk->size);
}

int png_get_unknown_chunks(png_const_structp png, png_infop info,
                           png_unknown_chunkpp chunks) {
  if (!png || !info || !chunks)
    return 0;
  int count = refresh(png, info, &info->unknowns, INSIDE(get_unknown_chunks),
                      sizeof **chunks, adopt_unknown);
  *chunks = info->unknowns.items;
  return count;
}
