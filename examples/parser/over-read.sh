#!/bin/sh
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# usage: over-read.sh PROGRAM
#
# Prints the request that makes this build of parser.c read its secret.

set -eu
symbols=$(llvm-nm --radix=d "$1")
echo "$symbols" | awk '
  { address[$3] = $1 }
  END {
    if (!("secret" in address && "page" in address))
      exit 1
    print address["secret"] - address["page"] ",32"
  }'
