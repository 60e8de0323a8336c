# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# The sysroot: every header and library of the target.

lbox_upstream(musl PACKAGE musl SERIES 1.2
  PATCHES "${CMAKE_CURRENT_SOURCE_DIR}/patches")

include(sysroot/Rules.cmake)
include(sysroot/Linux.cmake)
include(sysroot/Musl.cmake)
include(sysroot/CompilerRT.cmake)
include(sysroot/Cxx.cmake)

lbox_musl_archive(libc.a)
