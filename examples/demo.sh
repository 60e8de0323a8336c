#!/bin/sh
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# usage: demo.sh FILE
#
# Runs the programs that the Makefile built in the current folder, with FILE as
# zlib's input, and fails unless every step comes out as it is told. The
# toolchain's bin/ must be in PATH.

set -eu
export LC_ALL=C
examples=$(dirname "$0")
max_percent=2
max_round_trip=150
secret='the password is swordfish'

fail() {
  echo "demo: error: $1" >&2
  exit 1
}

run() {
  lbox-run --timeout 300 "$@"
}

count() {
  result=$(run --count "$@") || fail "$1 failed"
  case $result in
  '' | 0 | *[!0-9]*) fail "$1 printed '$result'; expected a count" ;;
  esac
  echo "$result"
}

# ask <program> <request>: shows the exchange, and sets reply and status.
ask() {
  echo "   \$ lbox-run $1 $2"
  status=0
  reply=$(run "$1" "$2" 2>&1) || status=$?
  echo "$reply" | sed 's/^/   /'
}

if [ $# -ne 1 ] || [ ! -f "$1" ]; then
  fail "expected the name of one file to compress"
fi
input=$1

printf '\n1. Unmodified zlib, in a compartment on the model\n\n'
rm -f packed restored
run boxed/zpack -c "$input" packed || fail "boxed/zpack failed"
echo "   compress2 packed $(basename "$input") from $(wc -c <"$input") bytes to $(wc -c <packed)."
host/zpack -d packed restored || fail "the host's zlib cannot restore the file"
cmp "$input" restored || fail "the restored file differs from the original"
echo "   The host's zlib restored it byte for byte."

printf '\n2. What that costs, in instructions retired\n\n'
plain=$(count plain/count-compress "$input")
boxed=$(count boxed/count-compress "$input")
percent=$(awk "BEGIN { printf \"%+.2f%%\", 100 * ($boxed / $plain - 1) }")
printf '   compress2, plain   %12s\n' "$plain"
printf '   compress2, boxed   %12s   %s (limit: %s%%)\n' "$boxed" "$percent" $max_percent
[ $((100 * boxed)) -le $(((100 + max_percent) * plain)) ] ||
  fail "boxed compress2 retires $percent; the limit is $max_percent%"
round_trip=$(count boxed/count-gate)
printf "   a gate's round trip%12s   (limit: %s)\n" "$round_trip" $max_round_trip
[ "$round_trip" -le $max_round_trip ] ||
  fail "a round trip retires $round_trip instructions; the limit is $max_round_trip"

printf '\n3. A parser with an over-read, built plainly, leaks a secret\n\n'
request=$("$examples/parser/over-read.sh" plain/parser)
ask plain/parser "$request"
[ "$status $reply" = "0 $secret" ] || fail "the plain parser did not leak the secret"

printf '\n4. The same source, built with -flattice-box, still works but cannot leak it\n\n'
ask boxed/parser 7,5
[ "$status $reply" = "0 world" ] || fail "the boxed parser did not serve a good request"
request=$("$examples/parser/over-read.sh" boxed/parser)
ask boxed/parser "$request"
case "$status $reply" in
*"$secret"*) fail "the boxed parser leaked the secret" ;;
"139 "*"label fault in compartment 'parser'"*" secret+0x0 "*) ;;
*) fail "the boxed parser was not stopped by a label fault on the secret" ;;
esac
printf '\n   The read was stopped, and the program ended by SIGSEGV.\n\n'
