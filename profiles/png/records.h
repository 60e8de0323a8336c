/* SPDX-License-Identifier: MIT */
/*
 * What the application's png_structp and png_infop point to. These are in the
 * root, and hold all that libpng must not choose: the jmp_buf, the callbacks
 * and their pointers, and every size that the application has been told.
 */
#ifndef LBOX_PNG_RECORDS_H
#define LBOX_PNG_RECORDS_H

#include "entries.h"

/* The transforms that decide where a row's pixels are. */
enum {
  EXPAND = 1 << 0,
  EXPAND_TRNS = 1 << 1,
  TO_8 = 1 << 2,
  TO_16 = 1 << 3,
  TO_RGB = 1 << 4,
  TO_GRAY = 1 << 5,
  QUANTIZE = 1 << 6,
  STRIP_ALPHA = 1 << 7,
  PACK = 1 << 8,
  PACK_SWAP = 1 << 9,
  FILLER = 1 << 10,
  ADD_ALPHA = 1 << 11,
  USER = 1 << 12,
  GRAY_BACKGROUND = 1 << 13,
  COLORED_BACKGROUND = 1 << 14,
  FILES_BACKGROUND = 1 << 15
};

enum { PASSES = PNG_INTERLACE_ADAM7_PASSES, COLORS = PNG_MAX_PALETTE_LENGTH };

/* The root's own view of the input. Places count from its first byte. */
struct scan {
  uint64_t passed, next, limit;
  png_byte bytes[8 + 13];
  png_byte count;
  bool saw_tRNS, saw_IEND;
};

struct place {
  png_uint_32 y;
  int pass;
};

struct png_struct_def {
  void *inner;
  lbox_t box;
  /* A handle, which is valid until the compartment is reset. */
  void *life;
  /* Why every call that can fail now does. */
  const char *broken;
  bool writes;

  png_error_ptr on_error, on_warning;
  png_longjmp_ptr longjmp;
  png_rw_ptr on_io;
  png_flush_ptr on_flush;
  png_read_status_ptr on_status;
  png_user_chunk_ptr on_chunk;
  png_user_transform_ptr on_transform;
  png_progressive_info_ptr on_header, on_end;
  png_progressive_row_ptr on_progress;
  void *error_data, *io_data, *chunk_data, *transform_data;
  bool flushes, is_transforming;

  struct scan scan;
  png_uint_32 most_width, most_height;
  struct shape header;
  bool has_header, is_transparent, deinterlaces;
  unsigned transforms;
  png_byte user_depth, user_channels;

  /* These are fixed once the rows have started. */
  bool has_started;
  struct shape before_user;
  unsigned pixel_bits;
  size_t row_size, reported_size;

  struct place next;
  /* The latest row, unless it went straight to the application. */
  png_bytep row;
  /* The size of the latest progressive input. */
  size_t offered;

  jmp_buf jump;
};

struct list {
  void *items;
  int count;
};

struct png_info_def {
  void *inner;
  struct shape shape;
  /* The file's header is read into this one; its tRNS is still the file's. */
  bool gets_header, has_file_tRNS;

  png_bytepp rows;
  bool has_rows, owns_rows;

  /* Copies of chunks, which the application has pointers to. */
  int palette_size, most_alphas;
  bool gave_palette, gave_background;
  png_color palette[COLORS];
  png_byte alphas[COLORS], signature[8];
  png_uint_16 histogram[COLORS];
  png_color_16 background, transparent;
  png_color_8 significant;
  png_time time;
  struct list texts, palettes, unknowns;
  bool has_gaps;
  void *copies;
};

#define INNER(record) ((record) ? (record)->inner : NULL)

/* Stores a result where the application asked for it, if it did. */
#define GIVE(place, value) ((place) ? (void)(*(place) = (value)) : (void)0)

/* life.c */
png_structp lbox_png_new(bool writes);
void lbox_png_delete(png_structp png);

/* stream.c */
void lbox_png_scan(png_structp png, png_const_bytep data, size_t size);

/* shape.c */
bool lbox_png_is_valid_header(png_const_structp png);
void lbox_png_take_header(png_structp png, png_infop info);
void lbox_png_start_rows(png_structp png);

/* read.c */
void lbox_png_start_reading(png_structp png);
void lbox_png_take_row(png_structp png, png_bytep to, uintptr_t address);

/* pixels.c */
void lbox_png_combine(png_const_structp png, png_bytep to, int pass,
                      bool as_blocks);

/* copies.c */
bool lbox_png_fetch(png_const_structp png, void *to, const void *from,
                    size_t size);
void *lbox_png_keep(png_const_structp png, png_const_infop info,
                    const void *from, size_t size);
char *lbox_png_keep_string(png_const_structp png, png_const_infop info,
                           const char *from);
typedef bool lbox_png_adopter(png_const_structp, png_infop, void *item);
void *lbox_png_keep_array(png_const_structp png, png_infop info,
                          const void *from, size_t count, size_t size,
                          lbox_png_adopter *adopt);
void lbox_png_free_copies(png_infop info);

/* whole.c */
void lbox_png_free_rows(png_infop info);

#endif
