// A zlib that has gone bad cannot read the program's memory, open a file, or
// use a descriptor that it was not handed. The plain build shows that each try
// would work. After a fault and a reset, the program goes on.
//
// RUN: rm -rf %t && split-file %s %t && cd %t && echo private > file
// RUN: %{cc} -c thief.c -o plain.o && %{cc} -c thief.c -flattice-box=zlib
// RUN: %{cc} app.c plain.o %{unboxed} -o plain
// RUN: %{cc} app.c thief.o %{in-box} -o boxed
// RUN: lbox-run ./plain | FileCheck %s --check-prefix=PLAIN
// PLAIN: path 112, descriptor 112
// PLAIN: memory 115
// RUN: not lbox-run ./boxed 2>&1 | FileCheck %s --check-prefix=BOXED
// BOXED:     path 0, descriptor 0
// BOXED:     label fault in compartment 'zlib'
// BOXED:     address secret
// BOXED-NOT: memory
// RUN: %{cc} -DLBOX_RECOVER -flattice-box app.c thief.o %{profiles}/zlib/*.c \
// RUN:   %{boxed}/zlib/libz.a -o recover
// RUN: lbox-run ./recover | FileCheck %s --check-prefix=RECOVER
// RECOVER: memory 0
// RECOVER: recovered

//--- thief.c
#include <fcntl.h>
#include <unistd.h>
#include <zlib.h>

static uLong first_byte(int fd) {
  char byte = 0;
  return pread(fd, &byte, 1, 0) == 1 ? byte : 0;
}

// This takes the place of the function in compress.o.
uLong compressBound(uLong request) {
  return !request       ? first_byte(open("file", O_RDONLY))
         : request < 99 ? first_byte(request)
                        : *(unsigned char *)request;
}

//--- app.c
#include "test/profiles/Inputs/trace.h"
#include <fcntl.h>
#include <lbox/zlib.h>

char secret[] = "secret";

int main(void) {
  Bytef output[99];
  z_stream old = {.next_out = output, .avail_out = sizeof output}, z = old;
  gzFile file = gzopen("file", "r");
  CHECK(file && deflateInit(&old, 1) == Z_OK);
  printf("path %lu, ", compressBound(0));
  printf("descriptor %lu\n", compressBound(open("file", O_RDONLY)));
  fflush(stdout);
  printf("memory %lu\n", compressBound((uLong)secret));
  lbox_t zlib = lbox_find("zlib");
  if (!lbox_is_faulted(zlib))
    return 0;

  int error;
  CHECK(deflate(&old, Z_FINISH) == Z_STREAM_ERROR && old.total_out == 0);
  CHECK(gzgetc(file) == -1 && *gzerror(file, &error) && error < 0);
  CHECK(!lbox_reset(zlib) && deflateInit(&z, 1) == Z_OK);
  // What was open before is dead, and is not mistaken for what is new.
  CHECK(deflate(&old, Z_FINISH) == Z_STREAM_ERROR);
  CHECK(deflateEnd(&old) == Z_STREAM_ERROR && !old.state);
  CHECK(gzgetc(file) == -1 && *gzerror(file, &error) && error < 0);
  CHECK(gzclose(file) == Z_STREAM_ERROR);
  CHECK(deflate(&z, Z_FINISH) == Z_STREAM_END && deflateEnd(&z) == Z_OK);
  puts("recovered");
  return 0;
}
