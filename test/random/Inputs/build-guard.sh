#!/bin/bash
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# usage: build-guard.sh SEED [FLAG]...
#
# Builds ./guard around 1000 random sequences. The flags are for its C files.

set -euo pipefail
inputs=$(dirname "$0")
includes=(-I. -I"$inputs/../../..")

lbox-generate --sequences --seed="$1" --count=1000 >sequences.inc
clang -flattice-box=intruder "${includes[@]}" -c "$inputs/guard-intruder.S"
# The root tells the intruder's code by asking whether the intruder can read it.
echo '{version: 1, compartments: {intruder: {code: readable}}}' >policy.yaml
clang -flattice-box -Wl,--lbox-policy=policy.yaml -Wall -Werror -D_GNU_SOURCE "${includes[@]}" "${@:2}" \
  "$inputs"/guard{,-memory,-pool,-rounds,-victims}.c guard-intruder.o -o guard
