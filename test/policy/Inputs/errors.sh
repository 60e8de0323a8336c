#!/bin/bash
# errors.sh OBJECT POLICY...: links OBJECT with each policy alone, which must
# fail and leave no program. Prints the linker's errors.
for policy in "${@:2}"; do
  if clang "$1" -Xlinker --lbox-policy="$policy" -o rejected 2>&1 ||
    [ -e rejected ]; then
    echo "$policy was accepted"
  fi
done | sed 's/^ld.lld: error: //; /^clang: error: linker command failed/d'
