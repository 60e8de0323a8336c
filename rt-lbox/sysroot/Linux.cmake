# SPDX-License-Identifier: MIT
# The kernel's user-space headers.

set(LBOX_LINUX_HEADERS /usr/riscv64-linux-gnu/include CACHE PATH
  "The folder that holds Linux's user-space headers for riscv64")
lbox_require_file("${LBOX_LINUX_HEADERS}/asm/unistd.h"
  linux-libc-dev-riscv64-cross)

# By name, since glibc's cross headers may share the folder.
foreach(folder asm asm-generic drm linux misc mtd rdma sound video)
  file(COPY "${LBOX_LINUX_HEADERS}/${folder}"
    DESTINATION "${LBOX_SYSROOT}/include")
endforeach()
