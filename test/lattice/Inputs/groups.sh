#!/bin/bash
# Prints BOX(name) for each compartment, and SHARE(name, group, set, members...)
# for each set of two or more in a group.
for group in {0..9}; do
  for member in {0..4}; do
    echo "BOX(g${group}m$member)"
  done
  for set in {1..31}; do
    ((set & (set - 1))) || continue
    members=
    for member in {0..4}; do
      ((set >> member & 1)) && members+=", \"g${group}m$member\""
    done
    echo "SHARE(g${group}s$set, $group, $set$members)"
  done
done
