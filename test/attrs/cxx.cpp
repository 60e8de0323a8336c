// The checks on what only C++ has.
// RUN: %check -std=c++17 %s
#include <lbox.h>

#define ENTRY LBOX_ENTRY("a")
struct Owning {
  ~Owning();
};
struct Plain {
  int number;
  ENTRY static void member(char *p LBOX_IN(n), int n);
  LBOX_COMPARTMENT("a") void method();
  LBOX_COMPARTMENT("a") static int shared;
  // expected-error@+1 {{'lbox_entry' applies only to functions without 'this'; call the method from one}}
  ENTRY void bound();
};

ENTRY void defaulted(char *p LBOX_IN(n) = nullptr, int n = 0);
ENTRY void copied(const Plain &p LBOX_IN(1), int &n LBOX_OUT(1));
ENTRY void uncopied(const Plain &p);
ENTRY void opaque(Owning *p, decltype(nullptr));
// expected-error@+1 {{'Owning' is not trivially copyable; pass its contents in a plain struct or a buffer}}
ENTRY void by_value(Owning value);
// expected-error@+1 {{is not trivially copyable}}
ENTRY void by_contract(Owning *p LBOX_IN(1));
// expected-error@+1 {{has a meaning only in its own compartment}}
ENTRY void selects(void (Plain::*method)());

void caller(Plain &unknown) {
  Plain local;
  copied(local, local.number);
  uncopied(unknown);
  // expected-error@+1 {{a local variable of the root is passed to 'uncopied'}}
  uncopied(local);
  // expected-error@+1 {{a temporary of the root is passed to 'uncopied'}}
  uncopied(Plain());
}

// Each overload has its own marks.
ENTRY void overloaded(int);
LBOX_ENTRY("b") void overloaded(long);
void overloaded(Owning);

// expected-error@+1 {{'Owning' is not trivially copyable}}
template <typename T> ENTRY void generic(T value) {}
template void generic(int);
template void generic(Owning);

int compute();
LBOX_COMPARTMENT("a") thread_local int constant = 1;
// expected-error@+1 {{thread_local 'computed' has a constructor or destructor, so it needs a file of its compartment's own; compile one with -flattice-box=a}}
LBOX_COMPARTMENT("a") thread_local int computed = compute();
// expected-error@+1 {{thread_local 'destroyed' has a constructor or destructor}}
LBOX_COMPARTMENT("a") thread_local Owning destroyed;
