#!/bin/bash
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# usage: trusted-code.sh PROGRAM
#
# Prints the bytes of code on each side of a linked program, by where they came
# from, and the lines of the runtime's source that are in the root. It reads
# PROGRAM.map, from -Wl,-Map, and needs the toolchain in PATH.
set -eu -o pipefail
shopt -s extglob
runtime=$(dirname "$0")/../../rt-lbox
code=$(llvm-readelf -SW "$1" | sed -n 's/.*\] \([^ ]*\) .* AX .*/\1/p')

# In the map, a line's indentation tells an output section from an input one.
while read -r size side origin; do
  echo $((16#$size)) "$side" "$origin"
done < <(awk -v code="$code" '
  BEGIN { split(code, names); for (i in names) is_code[names[i]] = 1 }
  /^ *[0-9a-f]+ +[0-9a-f]+ +[0-9a-f]+ +[0-9]+ [^ ]/ { section = $5 }
  (section in is_code) && /:\(/ {
    side = split(section, parts, ".") > 2 ? parts[3] : "root"
    origin = /<gates of / ? "gates" : /\/lbox-[a-z-]*\.o:/ ? "runtime" : \
      /\/(libc\.a\(|crt[1in]\.o:)/ ? "musl" : /clang_rt\./ ? "compiler-rt" : \
      /libmbedcrypto\.a\(/ ? "mbedtls" : "own"
    print $3, side, origin
  }' "$1.map") |
  awk '{ bytes[$2 " " $3] += $1; bytes[$2 " total"] += $1 }
    END { for (row in bytes) print row, bytes[row] }' | LC_ALL=C sort

# Whole files, with their comments and all headers, whatever the linker dropped.
cat "$runtime"/{common,libc,root}/* "$runtime"/main/!(guest.c) | wc -l | sed 's/^/root lines /'
