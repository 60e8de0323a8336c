// How the flags combine, and what they refuse.

// RUN: clang -### -c %s -flattice-box=a -flattice-box 2>&1 \
// RUN:   | FileCheck %s --check-prefix=NAMED
// RUN: clang -### -c %s -flattice-box=b -flattice-box=a 2>&1 \
// RUN:   | FileCheck %s --check-prefix=NAMED
// RUN: clang -### -c -xassembler %s -flattice-box=a 2>&1 \
// RUN:   | FileCheck %s --check-prefix=NAMED
// NAMED: "-cc1{{(as)?}}" {{.*}}"-flattice-box=a"

// RUN: clang -### -c %s -flattice-box=a -fno-lattice-box -flattice-box 2>&1 \
// RUN:   | FileCheck %s --check-prefix=PLAIN
// PLAIN: "-flattice-box"

// RUN: clang -### -c %s -flattice-box=a -fno-lattice-box 2>&1 \
// RUN:   | FileCheck %s --check-prefix=OFF --implicit-check-not=-flattice-box
// OFF: "-cc1"

// Linking accepts the flag in silence.
// RUN: clang -Werror -flattice-box=a -c %s -o %t.o
// RUN: clang -Werror -flattice-box=a %t.o -o %t

// RUN: not clang -c %s -flattice-box= 2>&1 | FileCheck %s --check-prefix=NAME
// RUN: not clang -c %s -flattice-box=a.b 2>&1 | FileCheck %s --check-prefix=NAME
// RUN: not clang -c -xassembler /dev/null -o %t.o -flattice-box=a.b 2>&1 \
// RUN:   | FileCheck %s --check-prefix=NAME
// NAME: error: '{{(a.b)?}}' cannot name a compartment

// RUN: not clang -c %s -flattice-box --target=riscv32-unknown-elf 2>&1 \
// RUN:   | FileCheck %s --check-prefix=TARGET
// TARGET: error: -flattice-box needs the target riscv64-unknown-linux-musl, not 'riscv32-

// RUN: not clang -c %s -flattice-box=a -fno-integrated-as 2>&1 \
// RUN:   | FileCheck %s --check-prefix=ASSEMBLER
// ASSEMBLER: error: invalid argument '-flattice-box=a' not allowed with '-fno-integrated-as'

// RUN: not clang -c %s -flattice-box -Xclang -no-opaque-pointers 2>&1 \
// RUN:   | FileCheck %s --check-prefix=POINTERS
// POINTERS: error: -flattice-box needs opaque pointers

// RUN: not clang -S %s -o %t.s -flattice-box-part=a 2>&1 \
// RUN:   | FileCheck %s --check-prefix=ALONE
// ALONE: error: -flattice-box-part needs -flattice-box

// RUN: not clang -S %s -o %t.s -flattice-box -flattice-box-part=a 2>&1 \
// RUN:   | FileCheck %s --check-prefix=ABSENT
// ABSENT: error: this file defines nothing in compartment 'a'

int main(void) { return 0; }
