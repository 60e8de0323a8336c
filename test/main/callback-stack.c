// A thread has the stack that it asked for in the root too.
// RUN: %passes %boxed -O2 %s
#include "team.h"

LBOX_CALLBACK("app") void use_stack(void) {
  memset(opaque(__builtin_alloca(7 * MIB)), 1, 7 * MIB);
}

LBOX_COMPARTMENT("app") static void *run(void *unused) {
  use_stack();
  return NULL;
}

LBOX_COMPARTMENT("app") int main(void) {
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 8 * MIB);
  EXPECT(pthread_create(&thread, &attributes, run, NULL), 0);
  EXPECT(pthread_join(thread, NULL), 0);
}
