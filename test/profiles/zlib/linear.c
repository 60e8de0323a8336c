// A call costs what it consumes and yields, not what it is offered. The same
// calls are made with what they need, and then with 100 MB on offer.
//
// RUN: %{fresh} && %{cc} %s %{in-box} -o test && lbox-run --count ./test %{text}
// LINT-FLAGS: -I%src

#include "examples/count/count.h"
#include "examples/zlib/file.h"
#include "test/profiles/Inputs/trace.h"
#include <lbox/zlib.h>

enum { HUGE = 100000000, TEXT = 400000 };
static Bytef *text, *packed, *output;
static uLong packed_size, small_size = 2000;
static Bytef *small;
static bool generous;
static const char *path;

static uInt offer(uInt needed) { return generous ? HUGE : needed; }

static void squeeze(int level, uInt step) {
  z_stream z = {.next_in = text, .avail_in = offer(TEXT)};
  deflateInit(&z, level);
  for (int i = 0; i < 20; i++) {
    z.next_out = output, z.avail_out = step;
    CHECK(deflateParams(&z, level, 0) == Z_OK);
    CHECK(deflate(&z, Z_FINISH) == Z_OK && !z.avail_out);
  }
  deflateEnd(&z);
}

static void deflate_much_input(void) { squeeze(1, 2048); }
static void store_much_input(void) { squeeze(0, 4096); }

static void inflate_much_input(void) {
  z_stream z = {.next_in = packed, .avail_in = offer(20000)};
  inflateInit(&z);
  for (int i = 0; i < 10; i++) {
    z.next_out = output, z.avail_out = 4096;
    CHECK(inflate(&z, Z_NO_FLUSH) == Z_OK && !z.avail_out);
  }
  inflateEnd(&z);
}

static void much_room(z_stream *z, int (*step)(z_streamp, int), Bytef *from) {
  for (int i = 0; i < 50; i++) {
    z->next_in = from + 256 * i, z->avail_in = 256;
    z->next_out = output, z->avail_out = offer(16384);
    CHECK(step(z, Z_NO_FLUSH) == Z_OK && !z->avail_in);
  }
}

static void deflate_much_room(void) {
  z_stream z = {0};
  deflateInit(&z, 1);
  much_room(&z, deflate, text);
  deflateEnd(&z);
}

static void inflate_much_room(void) {
  z_stream z = {0};
  inflateInit(&z);
  much_room(&z, inflate, packed);
  inflateEnd(&z);
}

static void small_stream(void) {
  uLong room = offer(2000), size = offer(small_size);
  CHECK(uncompress2(output, &room, small, &size) == Z_OK && room == 2000);
}

static void lines(void) {
  gzFile file = gzopen(path, "r");
  while (gzgets(file, (char *)output, offer(999)))
    ;
  CHECK(gzread(file, output, offer(999)) == 0 && gzclose(file) == Z_OK);
}

static void compare(const char *name, void (*run)(void)) {
  generous = false;
  long tight = count_call(run);
  generous = true;
  long loose = count_call(run);
  printf("%s: %ld, %ld\n", name, tight, loose);
  CHECK(loose < tight * 3 / 2);
}
#define COMPARE(run) compare(#run, run)

int main(int argc, char **argv) {
  size_t size;
  Bytef *file = read_file(path = argv[argc - 1], &size);
  text = calloc(1, HUGE), packed = calloc(1, HUGE), small = calloc(1, HUGE);
  output = malloc(HUGE);
  for (size_t at = 0; at < TEXT; at += size)
    memcpy(text + at, file, size);
  packed_size = size;
  CHECK(!compress2(packed, &packed_size, text, size, 1));
  CHECK(!compress2(small, &small_size, text, 2000, 9));
  COMPARE(deflate_much_input);
  COMPARE(store_much_input);
  COMPARE(inflate_much_input);
  COMPARE(deflate_much_room);
  COMPARE(inflate_much_room);
  COMPARE(small_stream);
  COMPARE(lines);
  return 0;
}
