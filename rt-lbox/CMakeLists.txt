# SPDX-License-Identifier: MIT
# The sysroot: every header and library of the target.

lbox_upstream(musl PACKAGE musl SERIES 1.2
  PATCHES "${CMAKE_CURRENT_SOURCE_DIR}/patches")

include(sysroot/Rules.cmake)
include(sysroot/Linux.cmake)
include(sysroot/Musl.cmake)
include(sysroot/CompilerRT.cmake)
include(sysroot/Cxx.cmake)

lbox_musl_archive(libc.a SOURCES libc/ecall.S
  INCLUDES "${CMAKE_CURRENT_SOURCE_DIR}/libc")
lbox_sysroot_headers(include/lbox.h)

# For reports: [number] = "name", from musl's list.
file(STRINGS "${musl_arch}/bits/syscall.h.in" calls REGEX "^#define __NR_[a-z0-9_]+[ \t]+[0-9]")
list(TRANSFORM calls REPLACE ".*__NR_([a-z0-9_]+)[ \t]+([0-9]+).*" "[\\2] = \"\\1\",")
list(JOIN calls "\n" calls)
file(CONFIGURE OUTPUT generated/system-call-names.h CONTENT "@calls@\n" @ONLY)

# The linker gives each compartment a copy of this one.
lbox_sysroot_object(lbox-guest.o SOURCES guest/bottom.c guest/service.c)

lbox_sysroot_object(lbox-root.o
  SOURCES
    root/api.c
    root/bottom.c
    root/fault.c
    root/files.c
    root/functions.c
    root/heap.c
    root/memory.c
    root/policy.c
    root/report.c
    root/signal-entry.S
    root/start.c
    root/symbols.c
    root/transfer.c
  INCLUDES "${CMAKE_CURRENT_BINARY_DIR}/generated")
