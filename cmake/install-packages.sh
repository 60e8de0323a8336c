#!/bin/sh
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# usage: install-packages.sh LIST...
#
# Installs the Debian packages that the lists name, one a line, with '#' for
# comments. If none is missing, it runs neither apt nor sudo.

set -euf

fail() {
  echo "error: $*" >&2
  exit 1
}

# Prints those of its arguments that are not installed, on one line.
missing_among() {
  for package; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null |
      grep -qx installed || echo "$package"
  done | xargs
}

as_root() {
  if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

names=$(sed 's/#.*//' "$@")
wanted=$(echo "$names" | sort -u | xargs)
command -v dpkg-query >/dev/null ||
  fail "this is not Debian; the build needs Debian 12 and the packages $wanted"

# shellcheck disable=SC2086 # A list of words.
missing=$(missing_among $wanted)
[ -n "$missing" ] || exit 0

[ "$(id -u)" -eq 0 ] || command -v sudo >/dev/null ||
  fail "packages are missing and there is no sudo; as root, run" \
    "'apt-get install $missing'"

echo "Installing $missing"
# One unreachable archive fails the update, though the others may be enough.
as_root apt-get -q update || echo "warning: 'apt-get update' failed" >&2
# shellcheck disable=SC2086
as_root env DEBIAN_FRONTEND=noninteractive \
  apt-get -q -y --no-install-recommends install $missing ||
  fail "cannot install $(missing_among $missing) (see apt's message above);" \
    "the build needs Debian 12's packages"
