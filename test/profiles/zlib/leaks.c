// Streams and files leave nothing behind on either side, on any thread.
//
// RUN: %{fresh} && %{cc} %s %{in-box} -o test && lbox-run ./test

#include "test/profiles/Inputs/trace.h"
#include <fcntl.h>
#include <lbox/zlib.h>
#include <pthread.h>
#include <unistd.h>

static void use(int round) {
  // Each round has streams at another address.
  z_stream streams[256], *z = &streams[round % 128], *copy = z + 128;
  Bytef packed[200], text[100], name[99], window[512];
  gz_header header = {.name = (Bytef *)"name"};
  *z = (z_stream){.next_in = (Bytef *)&round,
                  .avail_in = sizeof round,
                  .next_out = packed,
                  .avail_out = sizeof packed};
  CHECK(deflateInit(z, 99) == Z_STREAM_ERROR);
  CHECK(!deflateInit2(z, 1, Z_DEFLATED, 16 + 9, 1, 0));
  CHECK(!deflateSetHeader(z, &header) && !deflateCopy(copy, z));
  CHECK(deflate(copy, Z_FINISH) == Z_STREAM_END);
  CHECK(!deflateEnd(z) && !deflateEnd(copy));

  header = (gz_header){.name = name, .name_max = sizeof name};
  *z = (z_stream){.next_in = packed,
                  .avail_in = copy->total_out,
                  .next_out = text,
                  .avail_out = sizeof text};
  CHECK(!inflateInit2(z, 31) && !inflateGetHeader(z, &header));
  CHECK(inflate(z, Z_FINISH) == Z_STREAM_END && !inflateReset(z));
  CHECK(!memcmp(text, &round, sizeof round));
  z->next_in = (Bytef *)"junk", z->avail_in = 4;
  CHECK(inflate(z, 0) == Z_DATA_ERROR && z->msg && !inflateEnd(z));
  CHECK(!inflateBackInit(z, 9, window) && !inflateBackEnd(z));

  gzFile file = gzopen("/dev/zero", "r");
  CHECK(!gzbuffer(file, 64) && gzread(file, text, 9) == 9 && !gzclose(file));
  file = gzdopen(open("/dev/full", O_WRONLY), "wT");
  CHECK(gzputs(file, "a") == 1 && gzflush(file, Z_FINISH) == Z_ERRNO);
  CHECK(*gzerror(file, NULL) == '<' && gzclose(file) == Z_ERRNO);
}

static void *repeat(void *count) {
  for (int round = 0; round < *(int *)count; round++)
    use(round);
  return NULL;
}

static void on_two_threads(int count) {
  pthread_t thread;
  CHECK(!pthread_create(&thread, NULL, repeat, &count));
  repeat(&count);
  CHECK(!pthread_join(thread, NULL));
}

int main(void) {
  int first_free = dup(0);
  close(first_free);
  on_two_threads(130);
  long before = measure_usage().resident_pages;
  on_two_threads(400);
  // As little as 100 bytes a round would exceed this.
  CHECK(measure_usage().resident_pages - before < 19);
  CHECK(dup(0) == first_free);
  return 0;
}
