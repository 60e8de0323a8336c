// Texts, arrays of strings and partly filled buffers, in each direction. The
// plain build is the control.
// RUN: %passes %plain -O2 %s
// RUN: %each-way %passes %boxed -O2 %s
// RUN: %passes %boxed -O0 %s -DWAY=3
#include "directions.h"

CALLEE long measure(const char *text LBOX_TEXT(size), int size) {
  if (!text)
    return -1;
  CHECK(!BOXED || size < 0 || !text[size]);
  return size < 0 ? (long)strlen(text) : text[size ? size - 1 : 0] * !!size;
}

static long weigh(const char *string) {
  return string ? (long)strlen(string) * 256 + *string : 7;
}

CALLEE long weigh_array(int count, char **strings LBOX_STRING_ARRAY(count)) {
  long sum = 0;
  for (int i = 0; i != count; i++)
    sum = sum * 3 % 1000003 + weigh(strings[i]);
  return sum;
}

CALLEE long weigh_list(const char *const *strings LBOX_STRING_LIST) {
  long sum = 0;
  for (; strings && *strings; strings++)
    sum = sum * 3 % 1000003 + weigh(*strings);
  return strings ? sum : -1;
}

CALLEE int fill(char *buffer LBOX_OUT(size) LBOX_FILLED(return), size_t size,
                int result) {
  CHECK(result <= (long)size);
  if (result > 0)
    memset(buffer, 'f', result);
  return result;
}

CALLEE void fill_words(short *words LBOX_OUT(8) LBOX_FILLED(*count),
                       unsigned *count LBOX_OUT(1)) {
  words[0] = words[1] = words[2] = 5;
  if (count)
    *count = 3;
}

CALLER void run(void) {
  EXPECT(measure("hello", -1), 5);
  EXPECT(measure("hello", 2), 'e');
  EXPECT(measure("a\0b", 3), 'b');
  EXPECT(measure("hello", 0), 0);
  EXPECT(measure("", -7), 0);
  EXPECT(measure(NULL, -1), -1);

  char *few[] = {"one", NULL, "", "three"};
  EXPECT(weigh_array(4, few),
         ((weigh("one") * 3 + 7) * 3) * 3 + weigh("three"));
  EXPECT(weigh_array(0, few), 0);
  EXPECT(weigh_list((const char **)few), weigh("one"));
  EXPECT(weigh_list((const char **)few + 1), 0);
  EXPECT(weigh_list(NULL), -1);

  // More than the room for small copies, and than a thread's undo log.
  enum { MANY = 150000 };
  char **many = calloc(MANY + 1, sizeof *many);
  long sum = 0;
  for (int i = 0; i != MANY; i++) {
    many[i] = &"abcdefghij"[i % 11];
    sum = sum * 3 % 1000003 + weigh(many[i]);
  }
  EXPECT(weigh_array(MANY, many), sum);
  EXPECT(weigh_list((const char **)many), sum);
  free(many);

  char buffer[16];
  for (int result = -2; result <= 16; result++) {
    int filled = result < 0 ? 0 : result;
    memset(buffer, '.', sizeof buffer);
    EXPECT(fill(buffer, sizeof buffer, result), result);
    CHECK(is_filled(buffer, 'f', filled));
    CHECK(is_filled(buffer + filled, '.', sizeof buffer - filled));
  }

  unsigned count = 99;
  for (int asks = 0; asks != 2; asks++) {
    short words[8] = {1, 1, 1, 1, 1, 1, 1, 1};
    fill_words(words, asks ? &count : NULL);
    CHECK(words[2] == 5 && words[3] == 1 && words[7] == 1);
  }
  EXPECT(count, 3);
}

int main(void) { run(); }
