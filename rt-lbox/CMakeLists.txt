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

set(common common/resume.S common/state.c)

# The runtime keeps threads and streams as musl does, by its private headers.
set(private_includes "${CMAKE_CURRENT_SOURCE_DIR}/libc" ${LBOX_MUSL_INCLUDES})

# The linker gives each compartment a copy of this one.
lbox_sysroot_object(lbox-guest.o
  SOURCES ${common} guest/bottom.c guest/service.c guest/threads.c
  INCLUDES ${private_includes})

lbox_sysroot_object(lbox-root.o
  SOURCES
    ${common}
    root/api.c
    root/bottom.c
    root/deadline.c
    root/fault.c
    root/files.c
    root/forward.c
    root/functions.c
    root/handles.c
    root/heap.c
    root/jump.c
    root/lock.c
    root/memory.c
    root/pages.c
    root/park.c
    root/policy.c
    root/recover.c
    root/report.c
    root/reset.c
    root/setjmp.S
    root/signals.c
    root/start.c
    root/symbols.c
    root/thread.c
    root/transfer.c
    root/undo.c
    root/visit.c
  INCLUDES "${CMAKE_CURRENT_BINARY_DIR}/generated" ${private_includes})
