// libc++, constructors, destructors, thread_local, inline statics and
// exceptions work in each compartment, each with its own copy.
// RUN: split-file %s %t && cd %t
// RUN: for flags in -O0 '-O2 -flto'; do \
// RUN:   %boxed %cxx $flags -flattice-box=a -DNAME=a -c lib.cpp -o a.o && \
// RUN:   %boxed %cxx $flags -flattice-box=b -DNAME=b -c lib.cpp -o b.o && \
// RUN:   %boxed %cxx $flags main.cpp a.o b.o -o program && \
// RUN:   %run ./program 2>&1 | %match || exit; done

// CHECK-DAG: a: global made
// CHECK-DAG: b: global made
// CHECK:     root: global made
// CHECK-NEXT: a: thread_local made
// CHECK-NEXT: a: static made
// CHECK-NEXT: a: local made
// CHECK-NEXT: a: local destroyed
// CHECK-NEXT: a: local made
// CHECK-NEXT: a: local destroyed
// CHECK-NEXT: b: thread_local made
// CHECK-NEXT: b: static made
// CHECK-NEXT: b: local made
// CHECK-NEXT: b: local destroyed
// CHECK-NEXT: root: global destroyed
// CHECK-DAG: a: thread_local destroyed
// CHECK-DAG: a: static destroyed
// CHECK-DAG: a: global destroyed
// CHECK-DAG: b: thread_local destroyed
// CHECK-DAG: b: static destroyed
// CHECK-DAG: b: global destroyed

//--- common.h
#include "check.h"

LBOX_ENTRY("a") int work_a();
LBOX_ENTRY("b") int work_b();

struct Noisy {
  const char *name;
  explicit Noisy(const char *name) : name(name) {
    fprintf(stderr, "%s made\n", name);
  }
  ~Noisy() { fprintf(stderr, "%s destroyed\n", name); }
};

inline int calls;
inline int &visits() {
  static int count = 100;
  return count;
}

//--- lib.cpp
// LINT-FLAGS: -DNAME=a
#include "common.h"
#include <functional>
#include <map>
#include <memory>
#include <sstream>
#include <stdexcept>

#define QUOTE(x) #x
#define LABEL(name, what) QUOTE(name) ": " what
#define PASTE(x, y) x##y
#define WORK(name) PASTE(work_, name)

static Noisy global(LABEL(NAME, "global"));

struct Shape {
  virtual ~Shape() = default;
};
struct Square : Shape {};

static void library() {
  std::map<std::string, std::function<double()>> table;
  table["half"] = [] { return 0.5; };
  std::ostringstream text;
  text << table.begin()->first << ' ' << table.at("half")();
  CHECK(text.str() == "half 0.5");
  std::shared_ptr<Shape> shape = std::make_shared<Square>();
  CHECK(dynamic_cast<Square *>(shape.get()));
}

static void exceptions() {
  std::exception_ptr kept;
  try {
    Noisy local(LABEL(NAME, "local"));
    std::stoi("no number");
  } catch (const std::logic_error &) {
    kept = std::current_exception();
  }
  try {
    std::rethrow_exception(kept);
  } catch (const std::invalid_argument &) {
    kept = nullptr;
  }
  CHECK(!kept);
}

int WORK(NAME)() {
  thread_local Noisy perThread(LABEL(NAME, "thread_local"));
  static Noisy once(LABEL(NAME, "static"));
  library();
  exceptions();
  return ++calls + ++visits();
}

//--- main.cpp
#include "common.h"

static Noisy global("root: global");

int main() {
  EXPECT(work_a(), 102);
  EXPECT(work_a(), 104);
  EXPECT(work_b(), 102);
  EXPECT(calls + visits(), 100);
}
