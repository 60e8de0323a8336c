#!/bin/bash
# scan.sh PROGRAM: runs a build of scan.c. Once that has made its key, this sends
# it pieces of each form, inverted, in lines of "FORM HEX".
set -eu -o pipefail

hex() { od -An -v -tx1 "$@" | tr -d ' '; }

needles() {
  openssl ec -in keys/0.pem -outform DER -out key.der 2>/dev/null
  # The number follows a header of 7 bytes. One limb is enough to be found.
  {
    hex -j7 -N32 -w8 key.der | sed 's/^/bytes /'
    od -An -v -tx8 --endian=big -j7 -N32 -w8 key.der |
      while read -r limb; do echo "limbs $(fold -w2 <<<"$limb" | tac | tr -d '\n')"; done
    echo "DER $(hex -N15 key.der)"
    echo "PEM $(sed -n 2p keys/0.pem | hex -j12 -N16)"
  } | while read -r form piece; do
    echo "$form $(tr 0-9a-f fedcba9876543210 <<<"$piece")"
  done
}

rm -rf keys files needles
mkdir files
mkfifo needles
ln -s ../keys files/link
code=$(llvm-nm "$1" | awk '$3 == "mbedtls_ecdsa_sign_det_ext" { print $1 }')
# shellcheck disable=SC2094 # It is a pipe.
lbox-run --timeout=300 "$1" "$code" <needles 2>errors | {
  read -r
  needles >&3
  exec 3>&-
  cat
} 3>needles
