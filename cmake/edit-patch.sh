#!/bin/sh
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# Turns edits in an unpacked upstream tree into one of our patches.

set -euf

usage() {
  cat >&2 <<'END'
usage: edit-patch.sh open TREE FILE...
         Keep the originals of files that no patch changes yet. Do this first.
       edit-patch.sh write TREE PATCH [FILE...]
         Rewrite PATCH, below its description, from its own files and each FILE.
TREE is a folder in build/upstream, and FILE is relative to it.
END
  exit 2
}

fail() {
  echo "edit-patch.sh: error: $*" >&2
  exit 1
}

open_files() {
  for file; do
    [ -e "$tree.pristine/$file" ] ||
      (cd "$tree" && cp --parents "$file" "$tree.pristine")
  done
}

write_patch() {
  patch=$1
  shift
  old=$([ ! -e "$patch" ] || cat "$patch")
  files=$(printf '%s\n' "$old" | sed -n 's,^+++ b/\([^\t]*\).*,\1,p')
  files=$(printf '%s\n' "$files" "$@" | sort -u)

  for file in $files; do
    [ -e "$tree.pristine/$file" ] ||
      fail "there is no original of $file; 'open' a file before editing it"
    # The difference from the original would repeat the other patch's changes.
    other=$(find "$(dirname "$patch")" -name '*.patch' \
      ! -name "$(basename "$patch")" -exec grep -lxF "+++ b/$file" {} + || :)
    [ -z "$other" ] || fail "$other also changes $file; make the edit there"
  done

  {
    printf '%s\n' "$old" | sed '/^--- a\//,$d'
    for file in $files; do
      diff -up --label "a/$file" --label "b/$file" \
        "$tree.pristine/$file" "$tree/$file" || [ $? -eq 1 ]
    done
  } >"$patch.new"
  mv "$patch.new" "$patch"
}

[ $# -ge 3 ] || usage
command=$1 tree=$(realpath "$2")
shift 2
[ -d "$tree.pristine" ] || fail "$tree is not a tree that the build unpacked"
case $command in
open) open_files "$@" ;;
write) write_patch "$@" ;;
*) usage ;;
esac
