// Calling a function that the side header leaves out is a link error that names
// both ends, even though nothing else needs that member of the archive.
//
// RUN: %{make} boxed/zlib/libz.a
// RUN: not clang -flattice-box -I%src/examples/zlib -I%upstream/zlib %s \
// RUN:   boxed/zlib/libz.a -o stray 2>&1 | FileCheck %s
// CHECK: error: 'crc32' in compartment 'zlib' is called from 'root'
// CHECK-SAME: LBOX_ENTRY("zlib")
// LINT-FLAGS: -I%src/examples/zlib -isystem %upstream/zlib

#include "zlib-lbox.h"

int main(void) { return crc32(0, NULL, 0); }
