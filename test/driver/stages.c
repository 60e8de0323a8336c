// A mixed file keeps its compartments by whichever route it is compiled.
// RUN: rm -rf %t && mkdir %t && cd %t

// RUN: clang -flattice-box -O2 -S %s -o text.s
// RUN: FileCheck %s --check-prefix=TEXT < text.s
// TEXT: # The part in compartment 'a':
// TEXT: #:next:
// TEXT: {{^}}main:
// RUN: clang text.s -o assembly
// RUN: clang -flattice-box text.s -o assembly-again
// RUN: clang -flattice-box -O2 -g -S %s -o debug.s && clang debug.s -o debug-text

// RUN: clang -flattice-box -E %s -o source.i
// RUN: clang -flattice-box source.i -o preprocessed
// RUN: clang -flattice-box -O2 -S -emit-llvm %s -o text.ll
// RUN: clang -flattice-box -O2 text.ll -o ir
// RUN: clang -flattice-box -c -emit-llvm %s -o code.bc && clang code.bc -o bitcode
// RUN: clang -flattice-box -O2 -save-temps %s -o temps
// RUN: clang -flattice-box -O2 -fPIC %s -o pic

// RUN: clang -flattice-box -flattice-box-part=a -c %s -o a.o
// RUN: clang -flattice-box -flattice-box-part=root -c %s -o root.o
// RUN: clang a.o root.o -o parts

// RUN: clang -flattice-box -MD -g -c %s -o debug.o && clang debug.o -o debug
// RUN: FileCheck %s --check-prefix=DEPS < debug.d
// DEPS: debug.o:
// DEPS: lbox.h
// RUN: llvm-symbolizer -e debug 0x$(llvm-nm debug | sed -n 's/ T next$//p') \
// RUN:   | FileCheck %s --check-prefix=LINE

// RUN: for program in assembly assembly-again debug-text preprocessed ir \
// RUN:     bitcode temps pic parts debug; do \
// RUN:   llvm-objdump -t $program | FileCheck %s && lbox-run --timeout=60 ./$program || exit; \
// RUN: done
// CHECK: .lbox.a.data {{.*}} count{{$}}
#include <lbox.h>

LBOX_COMPARTMENT("a") int count = 1;
// LINE: stages.c:[[@LINE+1]]
LBOX_ENTRY("a") int next(const int *step LBOX_IN(1)) { return count += *step; }

int main(void) {
  int step = 2;
  return next(&step) != 3 || count != 3;
}
