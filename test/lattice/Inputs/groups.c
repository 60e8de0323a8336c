// See groups.test. LINT: does not compile
#include "probe.h"

#define BOX(name)                                                              \
  LBOX_ENTRY(#name) bool name(uintptr_t at) { return can_read(at); }
#define SHARE(name, group, set, ...) LBOX_SHARED(__VA_ARGS__) int name;
#include "groups.h"
#undef BOX
#undef SHARE

static bool (*const readers[])(uintptr_t) = {
#define BOX(name) name,
#define SHARE(...)
#include "groups.h"
#undef BOX
#undef SHARE
};

static const struct {
  int *address;
  size_t group, set;
} variables[] = {
#define BOX(name)
#define SHARE(name, group, set, ...) {&name, group, set},
#include "groups.h"
};

int main(void) {
  CHECK(COUNT(readers) == 50 && COUNT(variables) == 260);
  for (size_t c = 0; c != COUNT(readers); c++)
    for (size_t v = 0; v != COUNT(variables); v++)
      EXPECT(readers[c]((uintptr_t)variables[v].address),
             variables[v].group == c / 5 && (variables[v].set >> c % 5 & 1));
}
