#!/bin/sh
# usage: publish.sh VERSION
#
# Packs the sample's tree into archive/ as a Debian source package.

set -eu
author='Nobody <nobody@example.invalid>'
cp -r tiny-1.2 "tiny-$1"
mkdir -p "tiny-$1/debian/source"
(
  cd "tiny-$1/debian"
  echo '3.0 (native)' >source/format
  printf 'Source: tiny\nMaintainer: %s\n\nPackage: tiny\nArchitecture: all\n' \
    "$author" >control
  printf 'tiny (%s) stable; urgency=low\n\n  * A sample.\n\n -- %s  %s\n' \
    "$1" "$author" "$(date -R)" >changelog
)
cd archive
dpkg-source -b "../tiny-$1"
