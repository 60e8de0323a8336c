// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// A compromised libpng tells one lie at a time. Each ends in the normal error
// path or has no effect, and the compartment stays usable. The application
// allocates by what it asked for and by what it was told.
//
// RUN: %{fresh} && grep -o 'real_png_[A-Za-z_]*' %S/Inputs/liar.c | sort -u \
// RUN:   | sed 's/^real_\(.*\)/\1 &/' > names
// RUN: echo png_process_data_pause real_png_process_data_pause >> names
// RUN: llvm-objcopy --redefine-syms=names %{boxed}/png/libpng16.a real.a
// RUN: clang -flattice-box=png -O1 -I%{libpng} -I%{boxed}/png -I%{profiles}/png \
// RUN:   -c %S/Inputs/liar.c
// RUN: clang -flattice-box -O1 -I%S/Inputs -I%{libpng} -I%{boxed}/png %s liar.o \
// RUN:   %{boxed}/png-glue/*.o real.a %{boxed}/png-zlib/libz.a -o lies
// RUN: lbox-run ./lies | FileCheck %s --match-full-lines

#include "lies.h"
#include "chunks.h"

enum { WIDTH = 8, HEIGHT = 4, ROW = WIDTH * 4, STRIDE = ROW + sizeof SECRET };

static char secret[64] = SECRET;
static png_byte pixels[(HEIGHT + 1) * STRIDE];
static png_bytep rows[HEIGHT + 100];
static struct bytes with_chunks, opaque, interlaced;

static void fill(void *memory, size_t size) {
  for (size_t i = 0; i < size; i++)
    ((char *)memory)[i] = SECRET[i % sizeof SECRET];
}

// Only the first size bytes of each row may have changed.
static void check_rows(size_t size) {
  for (size_t i = 0; i < sizeof pixels; i++)
    if (i % STRIDE >= size || i / STRIDE >= HEIGHT)
      assert(pixels[i] == (png_byte)SECRET[i % sizeof SECRET]);
}

static void on_status(png_structp png, png_uint_32 y, int pass) {
  (void)png;
  assert(y <= HEIGHT && pass <= 7);
}

static void on_transform(png_structp png, png_row_infop format, png_bytep row) {
  (void)png, (void)row;
  assert(format->width <= WIDTH);
}

static void look_at_chunks(png_structp png, png_infop info) {
  png_colorp palette;
  png_textp texts;
  png_bytep data;
  png_uint_32 size;
  char *name;
  int count;
  if (png_get_PLTE(png, info, &palette, &count))
    assert(count == (lie == GROWING_PALETTE ? 3 : 4));
  if (png_get_tRNS(png, info, &data, &count, NULL))
    assert(count <= 4);
  if (png_get_iCCP(png, info, &name, NULL, &data, &size))
    assert(png_get_uint_32(data) == size);
  if (png_get_text(png, info, &texts, &count))
    assert(count == 4 && !strcmp(texts->text, "plain") &&
           texts->text_length == 5);
}

static size_t row_size;

static void read_rows(png_structp png, png_infop info) {
  if (lie == NO_LIMITS)
    png_set_user_limits(png, WIDTH - 1, HEIGHT);
  png_set_read_status_fn(png, on_status);
  png_set_read_user_transform_fn(png, on_transform);
  png_read_info(png, info);
  look_at_chunks(png, info);
  row_size = WIDTH * (png_get_valid(png, info, PNG_INFO_tRNS) ? 4 : 3);
  png_set_expand(png);
  png_set_interlace_handling(png);
  png_read_update_info(png, info);
  look_at_chunks(png, info);
  png_read_image(png, rows);
  png_read_end(png, info);
}

static void on_header(png_structp png, png_infop info) {
  png_read_update_info(png, info);
  row_size = png_get_rowbytes(png, info);
  assert(!png_process_data_pause(png, 0));
}

static void on_row(png_structp png, png_bytep row, png_uint_32 y, int pass) {
  (void)pass;
  assert(y < HEIGHT && memcmp(row, SECRET, sizeof SECRET) != 0);
  png_progressive_combine_row(png, rows[y], row);
}

static void read_progressively(png_structp png, png_infop info) {
  png_set_progressive_read_fn(png, NULL, on_header, on_row, NULL);
  png_process_data(png, info, opaque.data, opaque.size);
}

// As in many programs, this trusts libpng to stop at the file's end.
static void take_unchecked(png_structp png, png_bytep to, size_t size) {
  struct bytes *b = png_get_io_ptr(png);
  memcpy(to, b->data + b->at, size);
  b->at += size;
}

static void read_file(struct bytes file, void (*way)(png_structp, png_infop)) {
  png_structp png = reader(&file);
  png_infop info = png_create_info_struct(png);
  png_set_read_fn(png, &file, take_unchecked);
  row_size = 0;
  TRY(png, way(png, info); assert(file.at <= file.size); puts("done"));
  png_destroy_read_struct(&png, &info, NULL);
  check_rows(row_size);
}

static void read_simply(void) {
  png_image image = {.version = PNG_IMAGE_VERSION};
  png_byte colormap[5 * 4];
  png_alloc_size_t size;
  fill(colormap, sizeof colormap);
  bool ok = png_image_begin_read_from_memory(&image, with_chunks.data,
                                             with_chunks.size) &&
            png_image_finish_read(&image, NULL, pixels, STRIDE, colormap) &&
            png_image_write_to_memory(&image, NULL, &size, 0, pixels, STRIDE,
                                      colormap);
  puts(ok ? "done" : image.message);
  assert(!ok || (image.height == HEIGHT && image.colormap_entries == 4));
  assert(!memcmp(colormap + 16, SECRET, 4));
  check_rows(WIDTH);
}

static void tell(enum lie which) {
#define NAME(name) #name,
  static const char *const names[] = {LIES(NAME)};
  printf("%s ", names[which]);
  lie = which;
  fill(pixels, sizeof pixels);
}

static void each(enum lie first, enum lie last, struct bytes file,
                 void (*way)(png_structp, png_infop)) {
  for (enum lie which = first; which <= last; which++) {
    tell(which);
    way ? read_file(file, way) : read_simply();
    assert(!saw_secret);
  }
}

int main(void) {
  with_chunks = make_with_chunks();
  opaque = make((struct format){2, 8}, WIDTH, HEIGHT, 0, false);
  interlaced = make((struct format){2, 8}, WIDTH, HEIGHT, 1, false);
  with_chunks.data =
      realloc(with_chunks.data, with_chunks.size + sizeof SECRET);
  fill(with_chunks.data + with_chunks.size, sizeof SECRET);
  for (size_t y = 0; y < COUNT(rows); y++)
    rows[y] = pixels + (y < HEIGHT ? y : HEIGHT) * STRIDE;
  target = secret;

  each(NONE, INVENTS_TRNS, opaque, read_rows);
  // CHECK:      NONE done
  // CHECK-NEXT: WIDER error: libpng reported a header that is not the file's
  // CHECK-NEXT: TALLER error: libpng reported a header that is not the file's
  // CHECK-NEXT: NO_LIMITS error: libpng reported a header that is not the file's
  // CHECK-NEXT: MORE_CHANNELS error: libpng reported a format that was not asked for
  // CHECK-NEXT: INVENTS_TRNS error: libpng reported a header that is not the file's
  each(DENIES_TRNS, CALLS_UNASKED, with_chunks, read_rows);
  // CHECK-NEXT: DENIES_TRNS error: libpng both reported and denied a tRNS chunk
  // CHECK-NEXT: MORE_ROWS done
  // CHECK-NEXT: FEWER_ROWS error: libpng left out some rows
  // CHECK-NEXT: ROOTS_ROW error: libpng gave a pointer to memory that it lacks
  // CHECK-NEXT: FAR_STATUS error: libpng reported a row that is outside the image
  // CHECK-NEXT: LONG_TRANSFORM error: libpng gave a row in a format that was not asked for
  // CHECK-NEXT: READS_ON done
  // CHECK-NEXT: CALLS_UNASKED done
  // This writer has no flush callback, and its pointer is no FILE.
  assert(make((struct format){0, 1}, 1, 1, 0, false).size == 67);
  each(FAR_ROW, LONG_PAUSE, opaque, read_progressively);
  // CHECK-NEXT: FAR_ROW error: libpng gave a row that is out of place
  // CHECK-NEXT: REPEATED_ROW error: libpng gave a row that is out of place
  // CHECK-NEXT: ROOTS_PROGRESS error: libpng gave a pointer to memory that it lacks
  // CHECK-NEXT: EARLY_END error: libpng reported an end that is not the file's
  // CHECK-NEXT: LONG_PAUSE error: libpng gave back more input than it had
  each(BIG_PALETTE, SHORT_PROFILE, with_chunks, read_rows);
  // CHECK-NEXT: BIG_PALETTE error: libpng gave a count that is out of range
  // CHECK-NEXT: GROWING_PALETTE error: libpng gave a count that is out of range
  // CHECK-NEXT: MANY_ALPHAS error: libpng gave a count that is out of range
  // CHECK-NEXT: ROOTS_TEXT error: libpng gave a pointer to memory that it lacks
  // CHECK-NEXT: LONG_TEXT done
  // CHECK-NEXT: FEWER_TEXTS error: libpng has lost some chunks
  // CHECK-NEXT: SHORT_PROFILE error: libpng gave a profile of the wrong length
  each(WIDER_IMAGE, SPIES, with_chunks, NULL);
  // CHECK-NEXT: WIDER_IMAGE libpng reported a header that is not the file's
  // CHECK-NEXT: GROWING_IMAGE done
  // CHECK-NEXT: BIG_COLORMAP png_image_finish_read: a pixel is not in the color-map
  // CHECK-NEXT: FAR_INDEX png_image_finish_read: a pixel is not in the color-map
  // CHECK-NEXT: SPIES done
  each(SPIES, SPIES, interlaced, read_rows);
  // CHECK-NEXT: SPIES done

  // The control: the spy does notice what the application hands over.
  png_image image = {.version = PNG_IMAGE_VERSION, .width = 8, .height = 1};
  assert(png_image_write_to_memory(&image, NULL, &(size_t){0}, 0, secret, 0,
                                   NULL));
  assert(saw_secret);
}
