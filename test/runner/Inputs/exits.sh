#!/bin/bash
# exits.sh STATUS COMMAND...: fails unless the command exits with that status.
"${@:2}"
status=$?
if [ "$status" != "$1" ]; then
  echo "the status was $status, not $1" >&2
  exit 1
fi
