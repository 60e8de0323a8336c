// Buffers and strings that a struct points to, in each direction. The plain
// build is the control.
// RUN: %passes %plain -O2 %s
// RUN: %each-way %passes %boxed -O2 %s
// RUN: %passes %boxed -O0 %s -DWAY=3
#include "directions.h"
#include <sys/uio.h>

CALLEE long gather(const struct iovec *v LBOX_IN(n)
                       LBOX_MEMBER_IN(iov_base, iov_len),
                   int n) {
  long sum = 0;
  for (int i = 0; i != n; i++)
    for (size_t j = 0; v[i].iov_base && j != v[i].iov_len; j++)
      sum += ((unsigned char *)v[i].iov_base)[j];
  return sum;
}

CALLEE void scatter(const struct iovec *v LBOX_IN(n)
                        LBOX_MEMBER_OUT(iov_base, iov_len),
                    int n) {
  for (int i = 0; i != n; i++) {
    CHECK(!BOXED || is_filled(v[i].iov_base, 0, v[i].iov_len));
    memset(v[i].iov_base, 'a' + i, v[i].iov_len);
  }
}

struct stream {
  const short *in;
  short in_count;
  struct {
    short *out;
    unsigned out_count;
  };
  const char *message;
  void (*hook)(void);
  char *key;
};

#define KEY_SIZE 4U
#define STREAM                                                                 \
  LBOX_INOUT(1)                                                                \
  LBOX_MEMBER_IN(in, in_count)                                                 \
  LBOX_MEMBER_OUT(out, out_count)                                              \
  LBOX_MEMBER_STRING(message)                                                  \
  LBOX_MEMBER_PRIVATE(hook) LBOX_MEMBER_INOUT(key, KEY_SIZE)

// Doubles as many numbers as it can.
CALLEE void step(struct stream *s STREAM) {
  CHECK(!BOXED || !s->hook);
  if (BOXED)
    s->hook = abort;
  for (; s->in_count && s->out_count; s->in_count--, s->out_count--)
    *s->out++ = (short)(2 * *s->in++);
  s->key[KEY_SIZE - 1]++;
  if (!s->in_count)
    s->message = "done";
}

struct answer {
  long *values;
  size_t count;
};

CALLEE void ask(struct answer *a LBOX_OUT(1) LBOX_MEMBER_OUT(values, count)) {
  static const long values[] = {3, 1, 4};
  *a = (struct answer){(long *)values, COUNT(values)};
}

static void hook(void) {}

CALLER void run(void) {
  char *large = malloc(MIB), first[3], second[5];
  memset(large, 1, MIB);
  struct iovec in[] = {{"ab", 2}, {NULL, 9}, {large + 1, MIB - 1}, {"c", 0}};
  EXPECT(gather(in, COUNT(in)), 'a' + 'b' + MIB - 1);
  EXPECT(gather(in, 0), 0);

  struct iovec out[] = {{first, 3}, {large, MIB - 1}, {second, 5}};
  scatter(out, COUNT(out));
  CHECK(is_filled(first, 'a', 3) && is_filled(second, 'c', 5));
  CHECK(is_filled(large, 'b', MIB - 1) && large[MIB - 1] == 1);
  CHECK(out[1].iov_base == large);
  free(large);

  short numbers[] = {1, 2, 3, 4, 5}, doubled[8] = {0, 0, 0, 9, 9, 9, 9, 9};
  char key[] = "abcd";
  const char *message = "going";
  struct stream s = {numbers, 5, {doubled, 3}, message, hook, key};
  step(&s);
  CHECK(s.in == numbers + 3 && s.in_count == 2);
  CHECK(s.out == doubled + 3 && s.out_count == 0);
  CHECK(s.message == message && s.hook == hook && s.key == key);
  s.out_count = 5;
  step(&s);
  CHECK(s.in == numbers + 5 && s.out == doubled + 5 && s.out_count == 3);
  CHECK(doubled[0] == 2 && doubled[4] == 10 && doubled[5] == 9);
  CHECK(!strcmp(s.message, "done") && !strcmp(key, "abcf"));

  struct answer a;
  ask(&a);
  CHECK(a.count == 3 && a.values[0] == 3 && a.values[2] == 4);
}

int main(void) { run(); }
