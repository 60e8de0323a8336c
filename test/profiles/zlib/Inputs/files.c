// Calls each gz function, and prints all that a caller can see.
#include "examples/zlib/file.h"
#include "test/profiles/Inputs/trace.h"
#include <errno.h>
#include <fcntl.h>
#include <lbox/zlib.h>
#include <stdarg.h>
#include <unistd.h>

static unsigned char *text, buffer[400000];
static size_t text_size;

static void show_file(const char *path) {
  size_t size;
  unsigned char *data = read_file(path, &size);
  printf("%s: %zu bytes, %lx\n", path, size, digest(data, size));
  free(data);
}

// How far a read got before it met bad data is not defined.
static void show_state(gzFile file) {
  int error;
  const char *message = gzerror(file, &error);
  printf("at %ld, eof %d, error %d '%s'\n",
         error == Z_DATA_ERROR ? -1 : gztell(file), gzeof(file), error,
         message);
}

static int print(gzFile file, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int result = gzvprintf(file, format, arguments);
  va_end(arguments);
  return result;
}

static void writing(const char *path, const char *mode, unsigned buffer_size) {
  gzFile file = gzopen(path, mode);
  SHOW(gzbuffer(file, buffer_size));
  SHOW(gzdirect(file));
  SHOW(gzputc(file, 0x141));
  SHOW(gzbuffer(file, 99));
  SHOW(gzputs(file, "second\n") + gzputs(file, ""));
  SHOW(gzprintf(file, "%s %d %.1f%c\n", path, 7, 2.5, 0));
  SHOW(print(file, "%.600s", text));
  SHOW(gzprintf(file, "%*d", (int)buffer_size - 1, 1));
  SHOW(gzprintf(file, "%*d", (int)buffer_size, 1));
  for (int i = 0; i < 9000; i++)
    CHECK(gzputc(file, text[i]) == text[i]);
  SHOW(gztell(file));
  SHOW(gzflush(file, Z_SYNC_FLUSH));
  SHOW(gzoffset(file));
  for (unsigned size = 0, at = 0; size < 60000; at += size, size = size * 2 + 1)
    CHECK(gzwrite(file, text + at, size) == (int)size);
  if (!gzdirect(file))
    SHOW(gzsetparams(file, 2, Z_FILTERED));
  SHOW(gzseek(file, 100, SEEK_CUR));
  SHOW(gzputs(file, "after a gap"));
  SHOW(gzfwrite(text, 1000, 150, file));
  SHOW(gzseek(file, -1, SEEK_CUR) + gzrewind(file) + gzflush(file, 99));
  SHOW(gzgetc(file) + gzread(file, buffer, 1) + gzungetc('a', file));
  SHOW(gzputs(file, "last"));
  show_state(file);
  SHOW(gzclose_r(file));
  SHOW(gzclose_w(file));
  show_file(path);
}

// A seeded mixture of every way to read, through to the end and past it.
static void reading(const char *path, unsigned buffer_size) {
  gzFile file = gzopen(path, "rb");
  gzbuffer(file, buffer_size);
  SHOW(gzdirect(file));
  unsigned long history = 0;
  srand(buffer_size);
  for (int i = 0, last = 'a'; i < 2500; i++) {
    int size = rand() % (i % 16 ? 200 : 5000), kind = rand() % 12;
    memset(buffer, UNTOUCHED, size + 1);
    long result = kind < 2     ? (last = gzgetc(file))
                  : kind == 2  ? (last = (gzgetc)(file))
                  : kind == 3  ? gzgetc_(file)
                  : kind == 4  ? gzungetc(size % 2 ? last : 'x', file)
                  : kind < 7   ? !!gzgets(file, (char *)buffer, size)
                  : kind < 9   ? gzread(file, buffer, size)
                  : kind == 9  ? (long)gzfread(buffer, 7, size / 7, file)
                  : kind == 10 ? gztell(file) + gzoffset(file)
                               : gzseek(file, size % 50, SEEK_CUR);
    unsigned long state[] = {history, result, gzeof(file),
                             result > 0 ? digest(buffer, size + 1) : 0};
    history = digest(state, sizeof state);
  }
  printf("%s: %lx\n", path, history);
  show_state(file);
  SHOW(gzputc(file, 'a') + gzputs(file, "a") + gzprintf(file, "a"));
  gzclearerr(file);
  SHOW(gzrewind(file));
  SHOW(gzgetc(file));
  SHOW(gzseek(file, 3, SEEK_SET));
  int size = gzread(file, buffer, sizeof buffer);
  printf("all: %d %lx\n", size, digest(buffer, size < 0 ? 0 : size));
  show_state(file);
  SHOW(gzclose_w(file));
  SHOW(gzclose_r(file));
}

static void long_lines(void) {
  static const int sizes[] = {4094, 4095, 4096, 20000, 8191};
  gzFile file = gzopen("long.gz", "w1");
  memset(buffer, 'a', 20000);
  for (int i = 0; i < 5; i++)
    CHECK(gzwrite(file, buffer, sizes[i]) &&
          gzputs(file, i < 4 ? "\n" : "") >= 0);
  gzclose(file);
  file = gzopen("long.gz", "r");
  while (gzgets(file, (char *)buffer, 15000))
    SHOW(strlen((char *)buffer) * 10 + gzeof(file));
  SHOW(gzclose(file));
}

static void descriptors(void) {
  int fd = open("a.gz", O_RDONLY);
  CHECK(!gzdopen(fd, "r+") && !gzdopen(fd, "b") && !gzdopen(-1, "r"));
  gzFile file = gzdopen(fd, "r");
  SHOW(gzgetc(file));
  // The descriptor is still the program's to use, until gzclose.
  SHOW(lseek(fd, 0, SEEK_CUR));
  SHOW(gzread(file, buffer, 1U << 31));
  show_state(file);
  gzclearerr(file);
  SHOW(gzfread(buffer, 1UL << 40, 1UL << 40, file));
  show_state(file);
  SHOW(gzclose(file));
  CHECK(close(fd) == -1 && errno == EBADF);
  CHECK(dup(0) == fd && dup(0) == fd + 1);

  int ends[2];
  CHECK(!pipe(ends));
  file = gzdopen(ends[1], "w");
  SHOW(gzputs(file, "through a pipe"));
  SHOW(gzclose(file));
  file = gzdopen(ends[0], "r");
  puts(gzgets(file, (char *)buffer, 99));
  SHOW(gzclose(file));
}

static void failures(void) {
  CHECK(!gzopen("missing", "r") && errno == ENOENT);
  CHECK(!gzopen("a.gz", "wx") && errno == EEXIST);
  CHECK(!gzopen("a.gz", "w+") && !gzopen("a.gz", "rT") && !gzopen(NULL, "r"));
  show_file("a.gz");
  SHOW(gzclose(NULL) + gzeof(NULL) + gzread(NULL, buffer, 1) + gztell(NULL));

  gzFile file = gzopen("/dev/full", "w");
  gzputs(file, "one");
  gzputs(file, "two");
  errno = 0;
  SHOW(gzflush(file, Z_FINISH));
  SHOW(errno);
  show_state(file);
  SHOW(gzputc(file, 'a') + gzprintf(file, "a") + gzwrite(file, "a", 1));
  SHOW(gzclose(file));

  // However small the writes, their loss is reported.
  file = gzopen("/dev/full", "wT");
  for (int i = 0; i < 8200; i++)
    gzputc(file, 'a');
  SHOW(gzclose(file));

  file = gzopen("big.gz", "w");
  SHOW(gzwrite(file, buffer, 1U << 31));
  show_state(file);
  gzclearerr(file);
  SHOW(gzfwrite(buffer, 1UL << 40, 1UL << 40, file));
  show_state(file);
  SHOW(gzclose(file));
}

int main(int argc, char **argv) {
  CHECK(argc == 2);
  text = read_file(argv[1], &text_size);
  writing("a.gz", "wb1", 8192);
  writing("a.gz", "ab0", 1000);
  writing("b.txt", "wTe", 20000);
  reading("a.gz", 8192);
  reading("a.gz", 700);
  reading("b.txt", 40000);

  size_t size;
  unsigned char *data = read_file("a.gz", &size);
  write_file("cut.gz", data, 30000);
  write_file("empty.gz", data, 0);
  memset(data + 20000, 0xff, 999);
  write_file("bad.gz", data, size);
  reading("cut.gz", 8192);
  reading("empty.gz", 8192);
  reading("bad.gz", 8192);
  long_lines();
  descriptors();
  failures();
  puts("finished");
  return 0;
}
