// An instance has the marks of every declaration of its template.
// RUN: clang -flattice-box -c %s -o - | %manifest | FileCheck %s
#include <lbox.h>

// CHECK: name: _Z5early
// CHECK: copy: 1
template <typename T> LBOX_ENTRY("a") T early(T *p LBOX_IN(n), int n);
template <typename T> T early(T *p, int n) { return p[n - 1]; }

// CHECK: name: _Z4late
// CHECK: copy: 1
template <typename T> T late(T *p, int n);
template <typename T> LBOX_ENTRY("a") T late(T *p LBOX_IN(n), int n) {
  return p[n - 1];
}

// CHECK: name: _ZN5ClassIiE6member
// CHECK: copy: 1
template <typename T> struct Class {
  LBOX_ENTRY("a") static T member(T *p LBOX_IN(n), int n);
};
template <typename T> T Class<T>::member(T *p, int n) { return p[n - 1]; }

int use(int *p) { return early(p, 1) + late(p, 1) + Class<int>::member(p, 1); }
