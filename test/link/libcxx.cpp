// Each compartment has a working libc++ of its own.
// RUN: clang++ -flattice-box -std=c++17 %s -o %t && %run %t 2>&1 | FileCheck %s
// RUN: clang++ -flattice-box -std=c++17 -O2 -flto=thin %s -o %t \
// RUN:   -Wl,--gc-sections,--icf=all
// RUN: %run %t 2>&1 | FileCheck %s
// LINT-FLAGS: -std=c++17
#include <iostream>
#include <lbox.h>
#include <stdexcept>

struct Noisy {
  explicit Noisy(const char *name) : name(name) { say("made"); }
  ~Noisy() { say("destroyed"); }
  void say(const char *what) { std::cerr << name << ' ' << what << '\n'; }
  std::string name;
  static inline int calls = 0;
};

// CHECK: global made
LBOX_COMPARTMENT("a") Noisy global("global");

static int unwind() {
  try {
    Noisy local("local");
    throw std::runtime_error("thrown");
  } catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
  }
  return ++Noisy::calls;
}

LBOX_ENTRY("a") int in_a() { return unwind(); }
LBOX_ENTRY("b") int in_b() { return unwind(); }

// CHECK-COUNT-4: local destroyed{{[[:space:]]}}thrown
// CHECK: global destroyed
int main() {
  int first = in_a();
  return first != 1 || in_a() != 2 || in_b() != 1 || unwind() != 1;
}
