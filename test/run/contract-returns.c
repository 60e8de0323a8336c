// Pointers that come back, in each direction. The plain build is the control.
// RUN: %passes %plain -O2 %s
// RUN: %each-way %passes %boxed -O2 %s
// RUN: %passes %boxed -O0 %s -DWAY=3
#include "directions.h"

CALLEE LBOX_RETURNS_STRING const char *name_of(int number) {
  return number == 1 ? "one" : number == 2 ? "two" : NULL;
}

CALLEE LBOX_RETURNS_STRING char *repeat(int letter, size_t count) {
  static char buffer[5000];
  memset(buffer, letter, count);
  buffer[count] = 0;
  return buffer;
}

static const int primes[] = {2, 3, 5, 7, 11, 13};

CALLEE LBOX_RETURNS(2 * pairs) const int *first_primes(int pairs) {
  return primes;
}

CALLEE LBOX_RETURNS(*count) const int *all_primes(size_t *count LBOX_OUT(1)) {
  if (count)
    *count = COUNT(primes);
  return primes;
}

CALLEE int find_primes(const int **found LBOX_RETURNS(return), bool fails) {
  *found = fails ? NULL : primes + 1;
  return fails ? -1 : 5;
}

CALLEE LBOX_RETURNS_INTO(text)
char *find(const char *text LBOX_STRING, int c) { return strchr(text, c); }

CALLEE long parse(const char *text LBOX_TEXT(size), int size,
                  char **rest LBOX_RETURNS_INTO(text)) {
  return strtol(text, rest, 10);
}

CALLEE LBOX_RETURNS_STRING LBOX_MALLOCED char *
join(const char *a LBOX_STRING, const char *b LBOX_STRING,
     char **second LBOX_MALLOCED LBOX_RETURNS_STRING) {
  char *joined;
  CHECK(asprintf(&joined, "%s%s", a, b) >= 0);
  *second = strdup(b);
  return joined;
}

struct person {
  const char *name;
  int age;
};

CALLEE LBOX_RETURNS(2) LBOX_MEMBER_STRING(name) const
    struct person *people(void) {
  static const struct person all[] = {{"first", 30}, {"second", 40}};
  return all;
}

CALLER void run(void) {
  const char *one = name_of(1), *two = name_of(2);
  CHECK(!strcmp(one, "one") && !strcmp(two, "two") && !name_of(3));
  CHECK(name_of(1) == one);
  for (size_t count = 0; count < 5000; count = 3 * count + 1) {
    char *text = repeat('x', count);
    CHECK(strlen(text) == count && is_filled(text, 'x', count));
  }
  CHECK(!strcmp(repeat('y', 2), "yy"));

  size_t count;
  EXPECT(first_primes(2)[3], 7);
  const int *all = all_primes(&count);
  CHECK(count == 6 && all[5] == 13);
  // A shorter view of the same array takes nothing from the longer.
  CHECK(first_primes(1)[1] == 3 && all[5] == 13);
  EXPECT(all_primes(NULL)[5], 13);
  CHECK(find_primes(&all, false) == 5 && all[0] == 3 && all[4] == 13);
  CHECK(find_primes(&all, true) == -1 && !all);

  const char *text = "12 monkeys";
  CHECK(find(text, 'm') == text + 3 && find(text, 0) == text + 10);
  CHECK(!find(text, 'z'));
  char *rest;
  CHECK(parse(text, -1, &rest) == 12 && rest == text + 2);
  CHECK(parse(text, 2, &rest) == 12 && rest == text + 2);
  EXPECT(parse(text, -1, NULL), 12);

  char *second, *joined = join("left", "right", &second);
  CHECK(!strcmp(joined, "leftright") && !strcmp(second, "right"));
  free(joined);
  free(second);

  const struct person *p = people();
  CHECK(!strcmp(p[1].name, "second") && p[1].age == 40);
}

int main(void) { run(); }
