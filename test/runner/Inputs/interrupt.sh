#!/bin/bash
# interrupt.sh SIGNAL [ARGUMENT]: runs `./guest spin ARGUMENT`, sends the signal
# to the runner's process group as a terminal would (KILL, to the runner alone),
# and says what happened.
set -m
rm -f output && mkfifo output
env --default-signal lbox-run ./guest spin "${@:2}" > output &
runner=$!
exec 3< output
read -r -u 3 _
model=$(grep -ls "^PPid:.$runner\$" /proc/[0-9]*/status)
[ -n "$model" ] || exit 1

if [ "$1" = KILL ]; then
  kill -KILL "$runner"
else
  kill "-$1" -- "-$runner"
fi
cat <&3
wait "$runner"
echo "status $?"

# A runner that is killed outright cannot wait for its model.
if [ "$1" = KILL ]; then
  for _ in $(seq 600); do
    grep -qs '^State:.[^Z]' "$model" || break
    sleep 0.1
  done
fi
grep -qs '^State:.[^Z]' "$model" || echo "the model is gone"
