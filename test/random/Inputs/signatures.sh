#!/bin/bash
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# usage: signatures.sh LAYOUT SEED TOTAL [FLAG]...
#
# Checks one layout's quarter of TOTAL signatures, in the current folder: each
# program must print the same with compartments as without. The flags are for
# the build with compartments. The files of a program that fails are kept.

set -euo pipefail
inputs=$(dirname "$0")
layout=$1 seed=$2 total=$3
shift 3
extra=("$@")
levels=(-O0 -O2 -Oz '-O2 -flto' -O0 -O2 -Oz '-O2 -flto=thin')
largest=50

# compile <name> <sides to define> <sides to annotate> <flag>...
compile() {
  clang -w -I"$inputs" -c "$first/program.c" -o "$first/$1.o" \
    -DDEFINE="$2" -DANNOTATE="$3" "${@:4}"
}

# compile_sides <what a side sees: SIDE or ~SIDE> <flag>...
compile_sides() {
  compile root ROOT "${1/SIDE/ROOT}" -flattice-box "${@:2}"
  compile left LEFT "${1/SIDE/LEFT}" -flattice-box=left "${@:2}"
  compile right RIGHT "${1/SIDE/RIGHT}" -flattice-box=right "${@:2}"
}

# build_boxed <flag>...
build_boxed() {
  local objects=("$first"/{root,left,right}.o)
  case $layout in
  mixed)
    compile root ALL ALL -flattice-box "$@"
    objects=("$first/root.o")
    ;;
  stubs) compile_sides SIDE "$@" ;;
  gates)
    compile_sides '~SIDE' "$@"
    # Only a file of the root can open the root's functions to others.
    compile grants 0 ROOT -flattice-box "$@"
    objects+=("$first/grants.o")
    ;;
  foreign)
    compile root ROOT ALL -flattice-box "$@"
    compile left LEFT 0 "$@"
    compile right RIGHT 0 "$@"
    objects=("$first/root.o" "-Wl,--lbox-compartment=left=$first/left.o"
      "-Wl,--lbox-compartment=right=$first/right.o")
    ;;
  esac
  clang -flattice-box "$@" "${objects[@]}" libvalues.a -o "$first/boxed"
}

# check <count> <level>: the signatures from $first on.
check() {
  mkdir "$first"
  lbox-generate --signatures --seed="$seed" --first="$first" --count="$1" \
    "${options[@]}" >"$first/program.c"
  compile plain ALL 0
  clang "$first/plain.o" libvalues.a -o "$first/plain"
  # shellcheck disable=SC2086 # A level is a list of words.
  build_boxed $2 "${extra[@]}"
  lbox-run --timeout=300 ./run-each 60000 "$first"/{plain,boxed}
  # Three routes, two kinds of call, two ends; and the status.
  [ "$(wc -l <"$first/plain.out")" -eq $((12 * $1 + 1)) ]
  grep -qx 'exit 0' "$first/plain.out"
  diff "$first"/{plain,boxed}.out >"$first/differences" ||
    { head -n 12 "$first/differences" && false; }
  rm -r "$first"
}

options=()
case $layout in
mixed) quarter=0 ;;
stubs) quarter=1 ;;
gates) quarter=2 ;;
# Only code that is compiled with the flag can call a variadic entry.
foreign) quarter=3 options=(--no-variadic) ;;
esac

clang -O2 -Wall -Werror -D_GNU_SOURCE "$inputs/run-each.c" -o run-each
clang -O2 -Wall -Werror -c "$inputs/values.c"
llvm-ar rc libvalues.a values.o

first=$((total * quarter / 4)) end=$((total * (quarter + 1) / 4))
size=$(((end - first + 3) / 4))
size=$((size < largest ? size : largest))
passed=0 failed=0
for ((i = 0; first < end; i++, first += count)); do
  count=$((end - first < size ? end - first : size))
  level=${levels[i % ${#levels[@]}]}
  # In the background, because a condition would turn "set -e" off inside it.
  check "$count" "$level" &
  if wait $!; then
    passed=$((passed + count))
  else
    echo "FAIL: $PWD/$first/program.c, $layout, $level"
    failed=$((failed + 1))
  fi
done
echo "$passed signatures agree, $failed programs failed"
[ "$failed" -eq 0 ]
