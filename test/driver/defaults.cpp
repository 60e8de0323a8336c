// With no flags, clang++ links a static program from the sysroot alone.

// RUN: clang++ -Werror -O2 %s -o %t
// RUN: llvm-readelf -hl %t \
// RUN:   | FileCheck %s --implicit-check-not=INTERP --implicit-check-not=DYNAMIC
// CHECK: Type: EXEC
// CHECK: Machine: RISC-V
// CHECK: Flags: 0x5, RVC, double-float ABI

// RUN: clang++ -E -v %s 2>&1 >/dev/null | FileCheck %s --check-prefix=PATHS
// PATHS: #include <...> search starts here:
// PATHS-NEXT: /bin/../sysroot/include/c++/v1{{$}}
// PATHS-NEXT: /bin/../sysroot/include{{$}}
// PATHS-NEXT: /lib/clang/{{[0-9.]+}}/include{{$}}
// PATHS-NEXT: End of search list.

// The object is the one that stock clang makes.
// RUN: clang++ -O2 -c %s -o %t.ours.o
// RUN: clang++-15 --target=riscv64-unknown-linux-musl -fno-pie -nostdlibinc \
// RUN:   -isystem %build/sysroot/include/c++/v1 -isystem %build/sysroot/include \
// RUN:   -O2 -c %s -o %t.stock.o
// RUN: cmp %t.ours.o %t.stock.o

// RUN: not clang++ -shared %t.ours.o 2>&1 | FileCheck %s --check-prefix=BAD
// RUN: not clang++ -pie %t.ours.o 2>&1 | FileCheck %s --check-prefix=BAD
// RUN: not clang++ -stdlib=libstdc++ %t.ours.o 2>&1 \
// RUN:   | FileCheck %s --check-prefix=BAD
// BAD: error: unsupported option '{{.*}}' for target 'riscv64-unknown-linux-musl'

#include <iostream>
#include <linux/futex.h>
#include <stdexcept>

int main(int argc, char **) {
  try {
    throw std::runtime_error("thrown");
  } catch (const std::exception &error) {
    std::cout << error.what() << ' ' << argc / 3.0L << '\n';
  }
}
