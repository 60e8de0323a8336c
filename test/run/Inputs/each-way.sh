#!/bin/bash
# each-way.sh COMMAND...: runs the command for each direction of directions.h.
for way in DOWN UP SIDEWAYS; do
  "$@" "-DWAY=$way" || { echo "it failed with -DWAY=$way" >&2 && exit 1; }
done
