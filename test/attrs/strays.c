// Within one file, a use that crosses other than by a gate is a compile error.
// RUN: %compile %s
// RUN: %compile -O2 %s
#include <lbox.h>

int global;
static int file_static;
const int constant = 1;
int *const points_home =
    &global; // expected-error {{'global' in compartment 'root' is used by 'points_home' in compartment 'a'}}
void external(void) {}
static void copied(void) {}
static int counts(void) {
  static int calls;
  // expected-error@+1 {{'calls' in compartment 'root' is used by 'counts' in compartment 'a'}}
  return ++calls;
}

LBOX_COMPARTMENT("b") int of_b;
LBOX_COMPARTMENT("b") _Thread_local int per_thread;
LBOX_COMPARTMENT("b") void inner(void) {}
LBOX_ENTRY("b") void for_root(void) {}
LBOX_ENTRY("b") LBOX_CALLERS("a") void for_a(void) {}

LBOX_ENTRY("a") const void *user(void) {
  copied();
  for_a();
  counts();
  // expected-error@+1 {{'global' in compartment 'root' is used by 'user' in compartment 'a'; move it with LBOX_COMPARTMENT("a"), or pass its value}}
  global = 1;
  // expected-error@+1 {{'file_static' in compartment 'root' is used by 'user'}}
  file_static = 1;
  // expected-error@+1 {{it is not an entry; add LBOX_CALLBACK("a") to call it there, or make it static to use a copy}}
  external();
  // Only the linker knows whether a contains b.
  of_b = 1;
  // expected-error@+1 {{it is not an entry; add LBOX_ENTRY("b") and LBOX_CALLERS("a")}}
  inner();
  // expected-error@+1 {{it does not admit that caller; add LBOX_CALLERS("a")}}
  for_root();
  const void *volatile address = &constant;
  return address ? address : &points_home;
}

int root_user(void) {
  for_root();
  // expected-error-re@+1 {{'inner' in compartment 'b' is used by 'root_user' in compartment 'root'; it is not an entry; add LBOX_ENTRY("b"){{$}}}}
  inner();
  // expected-error@+1 {{it is thread-local; read it in an entry}}
  return of_b + per_thread;
}
