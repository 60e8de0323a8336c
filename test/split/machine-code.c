// Every part passes the IR and machine verifiers at every level.
// RUN: for flags in -O0 '-O0 -g' -O1 '-O2 -g' -Oz '-O2 -fPIC' \
// RUN:     '-O2 -mcmodel=medany -fstack-protector-all -funwind-tables' \
// RUN:     '-Os -msave-restore -fno-omit-frame-pointer'; do \
// RUN:   for part in root a b; do \
// RUN:     %part=$part $flags %s | opt -passes=verify -o /dev/null || exit; \
// RUN:   done; \
// RUN:   clang -flattice-box $flags \
// RUN:     -mllvm -verify-machineinstrs -c %s -o %t.o || exit; \
// RUN: done
// RUN: %part=a -O2 %s | llc -verify-machineinstrs | FileCheck %s
// CHECK: lp_land
#include <lbox.h>

struct empty {};
struct mixed {
  float f;
  char c;
};
struct large {
  char c;
  long words[4];
  int (*function)(int);
};
struct flexible {
  int length;
  struct empty nothing[2];
  char bytes[];
};

LBOX_CALLBACK("a", "b") static int callback(int x) { return x; }
LBOX_CALLBACK("a") int text(const char *s LBOX_STRING) { return *s; }
LBOX_ENTRY("b") LBOX_CALLERS("a") _Noreturn void stop(void) {
  __builtin_trap();
}
LBOX_ENTRY("b")
LBOX_CALLERS("a")
struct mixed fill(char *p LBOX_OUT(*n), size_t *n, struct empty e) {
  return (struct mixed){1, (char)callback(p[0] = (char)--*n)};
}
LBOX_ENTRY("a")
struct large wide(struct large s, struct mixed m, bool b, short h, __int128 q,
                  long double x, _Complex float z, int i, int j, double d,
                  const struct flexible *f LBOX_IN(1), int (*function)(int)) {
  char bytes[i];
  size_t n = sizeof(bytes);
  if (b)
    stop();
  s.c = (char)(fill(bytes, &n, (struct empty){}).c + text("x") + function(j));
  return s;
}

long caller(int n) {
  _Alignas(64) char aligned[64] = {0};
  return wide((struct large){0}, (struct mixed){0}, 0, 1, 2, 3, 4, n, 6, 7,
              (void *)aligned, callback)
      .words[0];
}
