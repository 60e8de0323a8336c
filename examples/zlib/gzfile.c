// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Compresses or expands a gzip file as a stream, or counts its lines and words.
#include <ctype.h>
#include <err.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

static unsigned char input[65536], output[65536];

// Returns what went wrong, or null.
static const char *convert(bool packing, FILE *from, FILE *to) {
  z_stream z = {0};
  int status = packing ? deflateInit2(&z, Z_DEFAULT_COMPRESSION, Z_DEFLATED,
                                      MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY)
                       : inflateInit2(&z, MAX_WBITS + 16);
  const char *problem = NULL;
  while (status == Z_OK && !problem) {
    if (!z.avail_in) {
      z.next_in = input;
      z.avail_in = fread(input, 1, sizeof input, from);
    }
    z.next_out = output;
    z.avail_out = sizeof output;
    status = packing ? deflate(&z, feof(from) ? Z_FINISH : Z_NO_FLUSH)
                     : inflate(&z, Z_NO_FLUSH);
    size_t size = sizeof output - z.avail_out;
    if (ferror(from) || fwrite(output, 1, size, to) != size)
      problem = "cannot read or write";
    // A gzip file may have several members.
    if (!packing && status == Z_STREAM_END &&
        (z.avail_in || ungetc(getc(from), from) != EOF))
      status = inflateReset(&z);
  }
  if (!problem && status != Z_STREAM_END)
    problem = status == Z_BUF_ERROR ? "unexpected end of file"
              : z.msg               ? z.msg
                                    : zError(status);
  (packing ? deflateEnd : inflateEnd)(&z);
  return problem;
}

static void count(const char *path) {
  gzFile file = gzopen(path, "rb");
  if (!file)
    err(1, "cannot open %s", path);
  long lines = 0, words = 0;
  for (int c, last = ' '; (c = gzgetc(file)) != -1; last = c) {
    lines += c == '\n';
    words += isspace(last) && !isspace(c);
  }
  int status;
  const char *message = gzerror(file, &status);
  if (status != Z_OK)
    errx(1, "%s", message);
  printf("%ld lines, %ld words, %ld bytes\n", lines, words, gztell(file));
  gzclose(file);
}

int main(int argc, char **argv) {
  if (argc == 3 && !strcmp(argv[1], "count")) {
    count(argv[2]);
    return 0;
  }
  bool packing = argc == 4 && !strcmp(argv[1], "pack");
  if (!packing && (argc != 4 || strcmp(argv[1], "unpack") != 0))
    errx(2, "usage: gzfile pack|unpack INPUT NEW-FILE, or gzfile count INPUT");
  FILE *from = fopen(argv[2], "rb"), *to = from ? fopen(argv[3], "wbx") : NULL;
  if (!to)
    err(1, "cannot open %s", argv[from ? 3 : 2]);
  const char *problem = convert(packing, from, to);
  if (fclose(to) && !problem)
    problem = "cannot read or write";
  if (problem) {
    remove(argv[3]);
    errx(1, "%s: %s", argv[2], problem);
  }
  return 0;
}
