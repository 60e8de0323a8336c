// Templates, lambdas, static locals and initialisers follow their owner.
// RUN: %part=a -std=c++17 %s | %verified \
// RUN:   | FileCheck %s --check-prefix=A --implicit-check-not=rooted
// RUN: %part=root -std=c++17 %s | %verified \
// RUN:   | FileCheck %s --check-prefix=ROOT --implicit-check-not=boxed
// RUN: %part=a -std=c++17 -g -O2 %s | %verified > /dev/null
// RUN: %part=root -std=c++17 -g -O2 %s | %verified > /dev/null
// RUN: clang++ -flattice-box -std=c++17 %s -o %t && lbox-run --timeout=60 %t
// RUN: clang++ -flattice-box -std=c++17 -g -O2 %s -o %t && lbox-run --timeout=60 %t
// LINT-FLAGS: -std=c++17
#include <lbox.h>

static int identity(int x) { return x; }

struct Counter {
  explicit Counter(int start) : value(start) {}
  virtual ~Counter() { value = 0; }
  virtual int next() { return ++value; }
  int value;
};

// A-DAG: define linkonce_odr {{.*}} @_Z5twiceIiE
// ROOT-DAG: define linkonce_odr {{.*}} @_Z5twiceIlE
template <typename T> T twice(T x) { return x + x; }

// Each compartment has its own, and constructs it.
// A-DAG: @each = linkonce_odr
// ROOT-DAG: @each = linkonce_odr
inline Counter each(identity(10));

// A-DAG: call {{.*}} @__cxa_atexit({{.*}} @boxed_counter
// ROOT-DAG: call {{.*}} @__cxa_atexit({{.*}} @rooted_counter
LBOX_COMPARTMENT("a") Counter boxed_counter(20);
Counter rooted_counter(30);
LBOX_COMPARTMENT("a") const int &boxed_reference = identity(40);
LBOX_COMPARTMENT("a") Counter boxed_array[] = {Counter(1), Counter(2)};
LBOX_COMPARTMENT("a") int boxed_lambda = [] { return boxed_counter.next(); }();

struct Members {
  LBOX_COMPARTMENT("a") static int boxed_member;
  LBOX_COMPARTMENT("a") Members();
  LBOX_COMPARTMENT("a") int boxed_method();
};
int Members::boxed_member = identity(50);
Members::Members() { ++boxed_member; }
int Members::boxed_method() { return boxed_member; }

template <int N> LBOX_COMPARTMENT("a") int boxed_template = identity(N);

namespace space {
// A-DAG: @_ZGVZN5space5entryEiE11boxed_local = internal
LBOX_ENTRY("a") int entry(int x) {
  static Counter boxed_local(x);
  auto add = [&](auto y) {
    static int boxed_calls;
    return y + ++boxed_calls + boxed_local.next();
  };
  return add(twice(x)) + each.next() + boxed_lambda + boxed_reference +
         boxed_array[1].next() + Members().boxed_method() + boxed_template<7>;
}
LBOX_ENTRY("a") inline int entry(const int &x LBOX_IN(1), int y) {
  return x - y;
}
template <typename T> LBOX_ENTRY("a") T negate(T x) { return -x; }
} // namespace space

int main() {
  return !(each.next() == 11 && rooted_counter.next() == 31 &&
           space::entry(1) == 5 + 11 + 21 + 40 + 3 + 51 + 7 &&
           space::entry(5, 3) == twice(1L) && space::negate(2.0) == -2);
}
