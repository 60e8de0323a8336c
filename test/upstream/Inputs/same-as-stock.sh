#!/bin/sh
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# usage: same-as-stock.sh BUILD SCRATCH FLAGS FILE...
#
# Compiles each file with our clang and with Debian's at each level, and fails
# unless the objects are equal. For -flto it also compares the code that each
# linker generates from the bitcode.

set -eu
build=$1 scratch=$2 flags=$3
shift 3
rm -rf "$scratch"
mkdir -p "$scratch"

sysroot=$build/bin/../sysroot
resources=$("$build/bin/clang" -print-resource-dir)

# Debian's clang is told what ours knows. The paths are spelled alike, since
# debug information records them.
stock_clang() {
  set -- -isystem "$sysroot/include" -isystem "$resources/include" "$@"
  [ "$driver" = clang ] || set -- -isystem "$sysroot/include/c++/v1" "$@"
  "$driver-15" --target=riscv64-unknown-linux-musl -fno-pie -nostdinc "$@"
}

compare() {
  cmp "$scratch/ours.$1" "$scratch/stock.$1" ||
    { echo "$file differs at $level; see $scratch" && exit 1; }
}

# Otherwise each linker would write its own name in the output.
export LLD_VERSION=LLD

# shellcheck disable=SC2086 # The level and the flags are lists of words.
for file; do
  case $file in
  *.cpp) driver=clang++ ;;
  *) driver=clang ;;
  esac
  for level in -O0 -O2 '-O2 -g' -Oz '-O2 -flto'; do
    "$build/bin/$driver" $level $flags -w -c "$file" -o "$scratch/ours.o"
    stock_clang $level $flags -w -c "$file" -o "$scratch/stock.o"
    compare o
  done
  "$build/bin/ld.lld" -r "$scratch/ours.o" -o "$scratch/ours.lto.o"
  ld.lld-15 -r "$scratch/stock.o" -o "$scratch/stock.lto.o"
  compare lto.o
done
