// Whatever the compartment answers, the glue stays within the application's
// buffers, reports no more than they hold, and copies none of the root's memory.
//
// RUN: %{fresh}
// RUN: %{cc} -DLBOX_RECOVER -I%{profiles}/zlib -flattice-box=zlib -c %S/Inputs/liar.c
// RUN: %{cc} -DLBOX_RECOVER -flattice-box %s liar.o %{boxed}/zlib/libz.a \
// RUN:   $(ls %{profiles}/zlib/*.c | grep -v /inside-) -o test
// RUN: lbox-run ./test %{text}

#include "liar.h"
#include "test/profiles/Inputs/trace.h"
#include <lbox/zlib.h>

static struct {
  char input[4], secret[7];
} root = {"abc", "secret"};
static Bytef output[1024];
static lbox_t zlib;

static void tell(enum lie what) {
  memset(output, UNTOUCHED, sizeof output);
  lie = what;
  target = (uintptr_t)root.secret;
}

static void expect_fault(void) {
  CHECK(lbox_is_faulted(zlib) && !lbox_reset(zlib));
}

static int squeeze(z_stream *z, enum lie what) {
  tell(HONEST);
  *z = (z_stream){.next_in = (Bytef *)root.input,
                  .avail_in = 4,
                  .next_out = output,
                  .avail_out = 64};
  CHECK(!deflateInit2(z, 1, Z_DEFLATED, 31, 1, 0));
  tell(what);
  int result = deflate(z, Z_FINISH);
  CHECK(z->next_out + z->avail_out == output + 64 && z->avail_in <= 4);
  CHECK(z->total_in <= 4 && z->total_out == 64 - z->avail_out);
  CHECK(is_untouched(z->next_out, 900));
  return result;
}

static void streams(void) {
  z_stream z;
  CHECK(squeeze(&z, MORE_OUTPUT) == Z_STREAM_ERROR && !z.total_out);
  CHECK(squeeze(&z, MORE_INPUT) == Z_STREAM_ERROR && !z.total_out);
  CHECK(squeeze(&z, ROOT_OUTPUT) == Z_STREAM_ERROR && !z.total_out);
  CHECK(squeeze(&z, TOTALS) == Z_STREAM_END);
  squeeze(&z, ROOT_MESSAGE);
  CHECK(!z.msg);
  expect_fault();

  uInt size;
  CHECK(squeeze(&z, HONEST) == Z_STREAM_END);
  CHECK(!deflateGetDictionary(&z, NULL, &size) && size == 4);
  tell(LONG_DICTIONARY);
  CHECK(deflateGetDictionary(&z, output, &size) == Z_STREAM_ERROR);
  CHECK(is_untouched(output, sizeof output));
}

static int read_name(enum lie what) {
  z_stream z;
  Bytef packed[64], text[9];
  squeeze(&z, HONEST);
  z = (z_stream){.next_in = memcpy(packed, output, 64),
                 .avail_in = 64,
                 .next_out = text,
                 .avail_out = sizeof text};
  gz_header header = {.name = output, .name_max = 16};
  CHECK(!inflateInit2(&z, 31) && !inflateGetHeader(&z, &header));
  tell(what);
  return inflate(&z, Z_FINISH);
}

static void headers(void) {
  CHECK(read_name(LONG_NAME) == Z_STREAM_ERROR && is_untouched(output, 99));
  CHECK(read_name(ROOT_NAME) == Z_STREAM_ERROR && is_untouched(output, 99));
  CHECK(read_name(OPEN_NAME) == Z_STREAM_END && strlen((char *)output) < 16);
}

static int calls;

static unsigned in(void *data, unsigned char **next) {
  calls++;
  *next = data;
  return sizeof root.input;
}

static int out(void *data, unsigned char *from, unsigned size) {
  CHECK(!data && !from && !size);
  return 0;
}

static void backwards(void) {
  z_stream z = {0};
  tell(HONEST);
  CHECK(!inflateBackInit(&z, 9, output));
  tell(BACK_GREEDY);
  CHECK(inflateBack(&z, in, root.input, out, NULL) == Z_STREAM_ERROR);
  CHECK(calls == 1 && !loot[4] && !z.avail_in && is_untouched(output, 999));
  tell(BACK_FORGED);
  CHECK(inflateBack(&z, in, root.input, out, NULL) == Z_STREAM_ERROR);
  CHECK(calls == 1);
  expect_fault();
}

static gzFile open_with(const char *path, enum lie what) {
  tell(HONEST);
  gzFile file = gzopen(path, "r");
  tell(what);
  return file;
}

static void files(const char *path) {
  for (enum lie what = LONG_READ; what <= ROOT_READ; what++) {
    CHECK(gzread(open_with(path, what), output, 7) == -1);
    CHECK(is_untouched(output, sizeof output));
    CHECK(!gzgets(open_with(path, what), (char *)output, 7));
    CHECK(is_untouched(output, sizeof output));
  }
  // The macro follows the pointers in the gzFile.
  gzFile file = open_with(path, ROOT_AHEAD);
  CHECK(gzgetc(file) == '/' && gzgetc(file) == '*');
  file = open_with(path, LONG_AHEAD);
  CHECK(gzgetc(file) == '/' && file->have <= 4096);
  CHECK(!lbox_can_access(zlib, file, 1) &&
        !lbox_can_access(zlib, file->next, 1));
  file = open_with(path, LONG_ERROR);
  gztell(file);
  CHECK(strlen(gzerror(file, NULL)) < 200);
}

int main(int argc, char **argv) {
  zlib = lbox_find("zlib");
  streams();
  headers();
  backwards();
  files(argv[argc - 1]);
  return 0;
}
