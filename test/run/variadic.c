// Up to 64 words of variable arguments cross, directly and by pointer.
// RUN: %each-way %passes %boxed -O0 %s
// RUN: %each-way %passes %boxed -O2 %s
// RUN: %passes %boxed -O2 -flto %threaded -DWAY=SIDEWAYS %s
// RUN: %passes %plain -O2 %s
#include "directions.h"
#include <stdarg.h>

CALLEE int format(char *text LBOX_OUT(n), size_t n,
                  const char *pattern LBOX_STRING, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  int length = vsnprintf(text, n, pattern, arguments);
  va_end(arguments);
  return length;
}

static long weigh(int count, va_list arguments) {
  long sum = 0;
  for (int i = 1; i <= count; i++)
    sum += i * va_arg(arguments, long);
  return sum;
}

CALLEE long weighted(int count, ...) {
  va_list arguments, copy;
  va_start(arguments, count);
  va_copy(copy, arguments);
  long sum = weigh(count, arguments);
  EXPECT(weigh(count, copy), sum);
  va_end(copy);
  va_end(arguments);
  return sum;
}

// The named parameters fill the registers, and spill to the stack.
CALLEE double after_many(long a, long b, long c, long d, long e, long f, long g,
                         long h, double x, int count, ...) {
  va_list arguments;
  va_start(arguments, count);
  x += a + b + c + d + e + f + g + h + weigh(count, arguments);
  va_end(arguments);
  return x;
}

CALLED_BACK long countdown(int depth, ...);
CALLEE long bounce(int depth, ...) {
  va_list arguments;
  va_start(arguments, depth);
  long inner = countdown(depth, 2L * depth);
  inner += va_arg(arguments, long);
  va_end(arguments);
  return inner;
}
long countdown(int depth, ...) {
  va_list arguments;
  va_start(arguments, depth);
  long inner = depth ? bounce(depth - 1, (long)depth) : 0;
  inner += va_arg(arguments, long);
  va_end(arguments);
  return inner;
}

#define FORMATS(f, wanted, ...)                                                \
  (EXPECT(f(text, sizeof text, __VA_ARGS__), strlen(wanted)),                  \
   EXPECT(strcmp(text, wanted), 0))

#define EIGHT(n)                                                               \
  (n) + 1, (n) + 2, (n) + 3, (n) + 4, (n) + 5, (n) + 6, (n) + 7, (n) + 8

CALLER void run(void) {
  char text[100];
  FORMATS(format, "none", "none");
  FORMATS(format, "-1 x 4294967295 -2", "%d %c %u %hd", -1, 'x', ~0U,
          (short)-2);
  FORMATS(format, "1.5 2 2.5", "%g %d %g", 1.5F, 2, 2.5);
  // A long double takes an aligned pair of words.
  FORMATS(format, "0.25 1 0.5 2 3 0.75", "%Lg %d %Lg %d %d %Lg", 0.25L, 1, 0.5L,
          2, 3, 0.75L);
  int (*volatile pointer)(char *, size_t, const char *, ...) = format;
  FORMATS(pointer, "1 0.5 3 0.25", "%d %Lg %ld %g", 1, 0.5L, 3L, 0.25);

  EXPECT(weighted(0), 0);
  EXPECT(weighted(64, EIGHT(0L), EIGHT(8L), EIGHT(16L), EIGHT(24L), EIGHT(32L),
                  EIGHT(40L), EIGHT(48L), EIGHT(56L)),
         64 * 65 * 129 / 6);
  CHECK(after_many(EIGHT(0), 0.5, 2, 100L, 1000L) == 2136.5);
  EXPECT(bounce(100, 0L), 3 * 5050);
}

int main(void) { run(); }
