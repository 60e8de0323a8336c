// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Each error reaches the jmp_buf of its own structure, with threads, and when
// one structure's callback uses another. A truncated file harms nothing.
//
// RUN: %{fresh} && %{cc} %s %{in-box} -o threads && lbox-run --cpus 2 ./threads

#include "common.h"
#include <pthread.h>
#include <sched.h>

static struct bytes file;

// Returns the last row's hash, or 0 after an error.
static unsigned decode(size_t size, png_rw_ptr on_read) {
  struct bytes input = {file.data, size, 0};
  png_structp png = reader(&input);
  png_infop info = png_create_info_struct(png);
  png_set_read_fn(png, &input, on_read);
  volatile unsigned result = 0;
  TRY(png, png_read_png(png, info, 0, NULL);
      result = hash(png_get_rows(png, info)[8], 27));
  png_destroy_read_struct(&png, &info, NULL);
  return result;
}

static unsigned expected;

static void take_after_others(png_structp png, png_bytep to, size_t size) {
  sched_yield();
  assert(!decode(file.size / 2, take) && decode(file.size, take) == expected);
  take(png, to, size);
}

static void *work(void *unused) {
  for (size_t cut = 1; cut < file.size; cut += 40) {
    assert(!decode(file.size - cut, take_after_others));
    assert(decode(file.size, take_after_others) == expected);
  }
  return unused;
}

int main(void) {
  is_silent = true;
  file = make((struct format){2, 8}, 9, 9, 1, false);
  assert((expected = decode(file.size, take)));
  for (size_t size = 0; size < file.size; size++)
    assert(!decode(size, take));
  enum { THREADS = 3 };
  pthread_t threads[THREADS];
  for (size_t i = 0; i < THREADS; i++)
    assert(!pthread_create(&threads[i], NULL, work, NULL));
  for (size_t i = 0; i < THREADS; i++)
    assert(!pthread_join(threads[i], NULL));
}
