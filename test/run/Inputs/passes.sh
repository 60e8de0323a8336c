#!/bin/bash
# passes.sh PROGRAM COMPILER...: builds PROGRAM and runs it on $HARTS harts, or
# on one. It must exit with 0 and print nothing.
set -eo pipefail
"${@:2}" -o "$1"
lbox-run --timeout=300 --cpus="${HARTS:-1}" "$1" 2>&1 | not grep ''
