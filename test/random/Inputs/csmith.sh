#!/bin/bash
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# usage: csmith.sh SEED COUNT [FLAG]...
#
# Compares COUNT Csmith programs, in the current folder: each must print the
# same checksum whole in a compartment as plain. One that does not end quickly
# when plain is replaced. The flags are for the build with the compartment. The
# files of a program that fails are kept.

set -euo pipefail
inputs=$(dirname "$0")
next=$(($1 * 1000000)) count=$2
shift 2
levels=(-O0 -O1 -O2 -O3 -Oz)
headers=$(dirname "$(command -v csmith)")/../include/csmith
per_boot=25
plain_milliseconds=200 boxed_milliseconds=60000

# build <seed> <name> <flag>...
build() {
  clang -w -I"$headers" "${levels[$1 % ${#levels[@]}]}" "$1/program.c" \
    -o "$1/$2" "${@:3}"
}

clang -O2 -Wall -Werror -D_GNU_SOURCE "$inputs/run-each.c" -o run-each

agreed=0 failed=0 skipped=0
while ((left = count - agreed - failed, left > 0)); do
  mapfile -t seeds < <(seq "$next" $((next + (left < per_boot ? left : per_boot) - 1)))
  next=$((next + ${#seeds[@]}))
  for seed in "${seeds[@]}"; do
    mkdir "$seed"
    csmith --seed "$seed" --max-funcs 4 --max-block-depth 4 >"$seed/program.c"
    build "$seed" plain
  done
  lbox-run ./run-each "$plain_milliseconds" "${seeds[@]/%//plain}"

  ending=()
  for seed in "${seeds[@]}"; do
    # It ran out of time, or the optimiser removed its endless loop.
    if ! grep -q '^checksum = ' "$seed/plain.out"; then
      skipped=$((skipped + 1))
      rm -r "$seed"
    else
      ending+=("$seed")
      build "$seed" boxed -flattice-box=box "$@"
    fi
  done
  lbox-run ./run-each "$boxed_milliseconds" "${ending[@]/%//boxed}"

  for seed in "${ending[@]}"; do
    if llvm-objdump -t "$seed/boxed" | grep -E '\.lbox\.box\.text.* main$' >/dev/null &&
      diff "$seed"/{plain,boxed}.out; then
      agreed=$((agreed + 1))
      rm -r "$seed"
    else
      echo "FAIL: $PWD/$seed/program.c, ${levels[seed % ${#levels[@]}]}"
      failed=$((failed + 1))
    fi
  done
  if ((skipped > count + per_boot)); then
    echo "FAIL: most programs do not end"
    exit 1
  fi
done
echo "$agreed programs agree, $failed failed, $skipped skipped"
[ "$failed" -eq 0 ]
