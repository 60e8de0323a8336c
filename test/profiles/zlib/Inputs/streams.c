// Calls each stream and buffer function, and prints all that a caller can see.
#include "examples/zlib/file.h"
#include "test/profiles/Inputs/trace.h"
#include <lbox/zlib.h>

enum { ROOM = 500000 };
static Bytef *text, packed[ROOM], output[ROOM];
static size_t text_size;

static void show(const char *name, long result, const z_stream *z) {
  printf("%s = %ld: in %u %lu, out %u %lu, sum %lx, type %d, %s\n", name,
         result, z->avail_in, z->total_in, z->avail_out, z->total_out, z->adler,
         z->data_type, z->msg ? z->msg : "-");
}
#define ON(z, call) show(#call, call, &(z))

static void offer(z_stream *z, const Bytef *from, size_t size, Bytef *to,
                  size_t room) {
  z->next_in = (Bytef *)from;
  z->avail_in = size;
  z->next_out = to;
  z->avail_out = room;
}

// Runs a stream to its end in steps, and prints a digest of every step's state.
static size_t pump(z_stream *z, int (*step)(z_streamp, int), const Bytef *from,
                   size_t size, Bytef *to, size_t in_step, size_t out_step,
                   int flush) {
  unsigned long history = 0;
  int result;
  offer(z, from, 0, to, 0);
  do {
    size_t left = from + size - z->next_in;
    if (!z->avail_in)
      z->avail_in = left < in_step ? left : in_step;
    z->avail_out = out_step;
    result = step(z, step == deflate && z->avail_in == left ? Z_FINISH : flush);
    unsigned long state[] = {history,      result,      z->avail_in,
                             z->avail_out, z->total_in, z->total_out,
                             z->adler,     z->data_type};
    history = digest(state, sizeof state);
  } while (result == Z_OK ||
           (result == Z_BUF_ERROR && z->next_in < from + size));
  printf("steps %zu %zu %d: %lx %lx ", in_step, out_step, flush, history,
         digest(to, z->next_out - to));
  show("", result, z);
  return z->next_out - to;
}

static void round_trip(int level, int bits, int memory, int strategy,
                       size_t size, size_t in_step, size_t out_step, int flush,
                       int inflate_flush) {
  z_stream z = {0};
  CHECK(deflateInit2(&z, level, Z_DEFLATED, bits, memory, strategy) == Z_OK);
  size_t packed_size =
      pump(&z, deflate, text, size, packed, in_step, out_step, flush);
  CHECK(deflateEnd(&z) == Z_OK);
  z = (z_stream){0};
  CHECK(inflateInit2(&z, bits) == Z_OK);
  // Bytes after the stream are left to the caller.
  CHECK(pump(&z, inflate, packed, packed_size + 999, output, in_step, out_step,
             inflate_flush) == size);
  CHECK(z.next_in == packed + packed_size && !memcmp(output, text, size));
  CHECK(inflateEnd(&z) == Z_OK);
}

static void chunks(void) {
  size_t all = text_size;
  round_trip(6, 15, 8, 0, all, all, 4096, Z_NO_FLUSH, Z_NO_FLUSH);
  round_trip(1, 31, 9, 0, all, all, 300000, Z_NO_FLUSH, Z_FINISH);
  round_trip(1, -9, 1, 0, all, all, 777, Z_NO_FLUSH, Z_BLOCK);
  round_trip(2, 15, 8, 0, all, 70001, 150000, Z_FULL_FLUSH, Z_TREES);
  round_trip(4, 12, 4, Z_FILTERED, all, 100000, 5000, Z_SYNC_FLUSH, Z_FINISH);
  round_trip(1, 15, 8, Z_RLE, all, 1000, 100000, Z_PARTIAL_FLUSH, Z_SYNC_FLUSH);
  round_trip(1, 15, 8, Z_HUFFMAN_ONLY, all, all, 140000, Z_BLOCK, Z_NO_FLUSH);
  size_t rooms[] = {100, 4096, 70000, ROOM - 100000};
  for (int i = 0; i < 4; i++)
    round_trip(0, 31, 8, 0, all, all, rooms[i], Z_NO_FLUSH, Z_BLOCK);
  round_trip(9, 31, 8, Z_FIXED, 3000, 1, 1, Z_NO_FLUSH, Z_TREES);
  round_trip(9, 15, 8, 0, 0, 1, 1, Z_NO_FLUSH, Z_NO_FLUSH);
}

static void whole_buffers(void) {
  uLong size = ROOM, room, used;
  SHOW(compressBound(12345));
  SHOW(compress(packed, &size, text, 5000));
  SHOW(digest(packed, size));
  size = ROOM;
  SHOW(compress2(packed, &size, text, text_size, 1));
  uLong rooms[] = {0, 1, text_size - 1, text_size, ROOM};
  uLong sizes[] = {0, 1, size - 1, size, size + 5000};
  for (int i = 0; i < 25; i++) {
    memset(output, UNTOUCHED, ROOM);
    room = rooms[i / 5], used = sizes[i % 5];
    int result = uncompress2(output, &room, packed, &used);
    printf("uncompress2 = %d: %lu %lu\n", result, room, used);
    CHECK(!memcmp(output, text, room) && is_untouched(output + room, 9));
  }
  room = ROOM;
  SHOW(uncompress(output, &room, text, 100));
  SHOW(compress2(packed, &size, text, 10, 77));

  for (size_t n = 0; n < text_size; n = n * 9 + 1)
    printf("%lx %lx %lx %lx\n", crc32(n, text, n), crc32_z(7, text + 1, n),
           adler32(1, text, n), adler32_z(9, text + 1, n));
  SHOW(crc32(5, NULL, 9) + 10 * adler32(5, NULL, 9));
  SHOW(crc32_combine(1, 2, 3) + adler32_combine(4, 5, 6));
  SHOW(crc32_combine_op(1, 2, crc32_combine_gen(77)));
  SHOW(digest(get_crc_table(), 256 * sizeof(z_crc_t)));
  printf("%s %lx\n", zlibVersion(), zlibCompileFlags());
  for (int code = Z_VERSION_ERROR; code <= Z_NEED_DICT; code++)
    puts(zError(code));
}

static void settings(void) {
  z_stream z = {0}, copy;
  uInt size, pending;
  int bits;
  ON(z, deflateInit(&z, 1));
  ON(z, deflateSetDictionary(&z, text + 9, 1234));
  ON(z, deflateTune(&z, 4, 8, 16, 32));
  ON(z, deflateBound(&z, 1000));
  SHOW(deflateBound(NULL, 1000));
  offer(&z, text, 150000, packed, 100);
  ON(z, deflateParams(&z, 2, 0));
  ON(z, deflate(&z, Z_NO_FLUSH));
  ON(z, deflatePending(&z, &pending, &bits));
  SHOW(pending * 100 + bits);
  ON(z, deflateParams(&z, 3, 0));
  ON(z, deflateParams(&z, 5, 0));
  ON(z, deflateParams(&z, 55, 0));
  z.avail_out = 200000;
  ON(z, deflateParams(&z, 5, 0));
  ON(z, deflateGetDictionary(&z, NULL, &size));
  ON(z, deflateGetDictionary(&z, output, NULL));
  SHOW(digest(output, size));
  ON(copy, deflateCopy(&copy, &z));
  ON(z, deflateEnd(&z));
  copy.avail_in = 3000;
  ON(copy, deflate(&copy, Z_FULL_FLUSH));
  ON(copy, deflate(&copy, Z_FULL_FLUSH));
  copy.avail_in = 3000;
  ON(copy, deflate(&copy, Z_FINISH));
  size_t packed_size = copy.total_out;
  SHOW(digest(packed, packed_size));
  ON(copy, deflateResetKeep(&copy));
  ON(copy, deflateReset(&copy));
  ON(copy, deflatePrime(&copy, 5, 3));
  ON(copy, deflatePending(&copy, NULL, &bits));
  SHOW(bits);
  ON(copy, deflateEnd(&copy));

  z = (z_stream){0};
  ON(z, inflateInit(&z));
  offer(&z, packed, packed_size, output, 5001);
  ON(z, inflate(&z, Z_NO_FLUSH));
  ON(z, inflateSetDictionary(&z, text, 1234));
  ON(z, inflateSetDictionary(&z, text + 9, 1234));
  ON(z, inflate(&z, Z_NO_FLUSH));
  ON(z, inflateMark(&z));
  ON(z, inflateCodesUsed(&z));
  ON(z, inflateSyncPoint(&z));
  ON(z, inflateGetDictionary(&z, output + 9000, &size));
  SHOW(digest(output + 9000, size));
  ON(copy, inflateCopy(&copy, &z));
  z.avail_out = ROOM - 5001;
  ON(z, inflate(&z, Z_FINISH));
  CHECK(z.total_out == 156000 && !memcmp(output, text, 156000));
  ON(z, inflateEnd(&z));
  ON(copy, inflateSync(&copy));
  copy.avail_out = 9999;
  ON(copy, inflate(&copy, Z_NO_FLUSH));
  ON(copy, inflateResetKeep(&copy));
  ON(copy, inflateValidate(&copy, 0));
  ON(copy, inflateUndermine(&copy, 1));
  ON(copy, inflateReset2(&copy, 3));
  ON(copy, inflateReset2(&copy, -10));
  ON(copy, inflatePrime(&copy, 3, 7));
  offer(&copy, text, 100000, output, 100);
  ON(copy, inflate(&copy, Z_NO_FLUSH));
  ON(copy, inflateSync(&copy));
  ON(copy, inflateReset(&copy));
  ON(copy, inflateEnd(&copy));
}

static void read_header(size_t packed_size, uInt capacity, size_t step) {
  Bytef fields[3][40];
  memset(fields, UNTOUCHED, sizeof fields);
  gz_header h = {.extra = fields[0], .name = fields[1], .comment = fields[2]};
  h.extra_max = h.name_max = h.comm_max = capacity;
  z_stream z = {0}, copy;
  CHECK(inflateInit2(&z, 47) == Z_OK && inflateGetHeader(&z, &h) == Z_OK);
  // The copy goes on with the header after the original has ended.
  offer(&z, packed, 1, output, 0);
  CHECK(inflate(&z, Z_NO_FLUSH) == Z_OK && inflateCopy(&copy, &z) == Z_OK);
  CHECK(inflateEnd(&z) == Z_OK);
  pump(&copy, inflate, packed + 1, packed_size - 1, output, step, 999, Z_BLOCK);
  printf("header %d: %d %lu %d %d %d %u, has %d%d%d, %lx\n", h.done, h.text,
         h.time, h.xflags, h.os, h.hcrc, h.extra_len, !!h.extra, !!h.name,
         !!h.comment, digest(fields, sizeof fields));
  inflateEnd(&copy);
}

static void headers(void) {
  z_stream z = {0}, copy;
  gz_header h;
  CHECK(deflateInit2(&z, 9, Z_DEFLATED, 31, 8, 0) == Z_OK);
  ON(z, deflateSetHeader(&z, &h));
  // zlib looks at the header only when it begins to write.
  h = (gz_header){.text = 1,
                  .time = 77,
                  .os = 3,
                  .hcrc = 1,
                  .extra = text,
                  .extra_len = 20,
                  .name = (Bytef *)"name.txt",
                  .comment = (Bytef *)"a longer comment"};
  ON(z, deflateBound(&z, 100));
  CHECK(deflateCopy(&copy, &z) == Z_OK && deflateEnd(&z) == Z_OK);
  size_t size = pump(&copy, deflate, text, 500, packed, 500, 7, Z_NO_FLUSH);
  read_header(size, 40, size);
  read_header(size, 9, 1);
  h.name = h.extra = NULL;
  deflateReset(&copy);
  read_header(pump(&copy, deflate, text, 9, packed, 9, 99, Z_NO_FLUSH), 40, 3);
  deflateReset(&copy);
  ON(copy, deflateSetHeader(&copy, NULL));
  read_header(pump(&copy, deflate, text, 9, packed, 9, 99, Z_NO_FLUSH), 40, 3);
  deflateEnd(&copy);
  uLong zlib_size = ROOM;
  compress(packed, &zlib_size, text, 99);
  read_header(zlib_size, 40, 3);
  deflateInit(&z, 1);
  ON(z, deflateSetHeader(&z, &h));
  deflateEnd(&z);
}

static struct {
  size_t at, end, step, written, limit;
} back;
static Bytef window[32768];

static unsigned back_in(void *data, unsigned char **next) {
  CHECK(data == &back);
  size_t size = back.end - back.at < back.step ? back.end - back.at : back.step;
  *next = packed + back.at;
  back.at += size;
  return size;
}

static int back_out(void *data, unsigned char *from, unsigned size) {
  CHECK(data == output && from == window);
  memcpy(output + back.written, from, size);
  back.written += size;
  return back.written > back.limit;
}

static void run_back(z_stream *z, size_t first, size_t end, size_t step,
                     size_t limit) {
  back.at = first, back.end = end, back.step = step, back.limit = limit;
  back.written = 0;
  offer(z, first ? packed : NULL, first, NULL, 0);
  int result = inflateBack(z, back_in, &back, back_out, output);
  z->avail_out = 0; // It means nothing here.
  show("inflateBack", result, z);
  printf("next %ld, %lx\n", z->next_in ? z->next_in - packed : -1,
         digest(output, back.written));
}

static void backwards(void) {
  z_stream z = {0};
  deflateInit2(&z, 1, Z_DEFLATED, -15, 8, 0);
  size_t size = pump(&z, deflate, text, text_size, packed, 9999, 9999, 0);
  deflateEnd(&z);
  z = (z_stream){0};
  SHOW(inflateBackInit(&z, 16, window));
  SHOW(inflateBackInit(&z, 15, NULL));
  SHOW(inflateBackInit(&z, 15, window));
  run_back(&z, 0, size + 70000, ROOM, ROOM);
  CHECK(back.written == text_size && !memcmp(output, text, text_size));
  run_back(&z, 5, size + 9, 333, ROOM);
  run_back(&z, 0, size / 2, 4096, ROOM);
  run_back(&z, size, size, 1, 40000);
  packed[0] = 7;
  run_back(&z, 0, size, 100, ROOM);
  SHOW(inflateBackEnd(&z));
  SHOW(inflateBackEnd(&z));
}

static int live, allowed;

static voidpf take(voidpf opaque, uInt count, uInt size) {
  CHECK(opaque == &live);
  live += allowed;
  return allowed ? malloc((size_t)count * size) : NULL;
}

static void give(voidpf opaque, voidpf memory) {
  --*(int *)opaque;
  free(memory);
}

static void misuse(void) {
  z_stream z = {.zalloc = take, .zfree = give, .opaque = &live}, moved;
  SHOW(deflate(&z, 0) + inflate(NULL, 0) + deflateEnd(&z) + inflateEnd(&z));
  SHOW(inflateMark(&z) + inflateReset(&z) + deflateCopy(&moved, &z));
  SHOW(deflateInit(&z, 1));
  allowed = 1;
  SHOW(deflateInit_(&z, 1, "0.9", sizeof z));
  SHOW(inflateInit_(&z, ZLIB_VERSION, 8));
  SHOW(deflateInit(NULL, 1));
  SHOW(deflateInit(&z, 10));
  SHOW(inflateInit2(&z, 5));
  ON(z, deflateInit(&z, 1));
  moved = z;
  SHOW(deflateReset(&moved) + deflateEnd(&moved) + inflateEnd(&z));
  ON(z, deflate(&z, 0));
  offer(&z, NULL, 5, output, 100);
  ON(z, deflate(&z, 0));
  offer(&z, text, 5, output, 0);
  ON(z, deflate(&z, 0));
  ON(z, deflate(&z, 99));
  // The caller's changes to these fields stay.
  z.msg = NULL, z.total_in = 1000, z.avail_out = 100;
  ON(z, deflate(&z, 0));
  ON(z, deflateEnd(&z));
  CHECK(live == 0 && !z.state);
}

int main(int argc, char **argv) {
  CHECK(argc == 2);
  text = read_file(argv[1], &text_size);
  chunks();
  whole_buffers();
  settings();
  headers();
  backwards();
  misuse();
  puts("finished");
  return 0;
}
