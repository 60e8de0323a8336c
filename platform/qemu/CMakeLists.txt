# The model: QEMU with the LatticeBox extension, and the firmware it boots.
# QEMU builds itself, in a nested meson and ninja build.

lbox_upstream(qemu PACKAGE qemu SERIES 7.2
  PATCHES "${CMAKE_CURRENT_SOURCE_DIR}/patches")

find_program(LBOX_MESON meson)
find_program(LBOX_NINJA ninja)
find_program(LBOX_CCACHE ccache)
find_file(LBOX_OPENSBI fw_dynamic.bin
  PATHS /usr/lib/riscv64-linux-gnu/opensbi/generic NO_DEFAULT_PATH
  DOC "OpenSBI's generic fw_dynamic.bin")
if(NOT LBOX_MESON)
  message(FATAL_ERROR "meson is missing; install the package meson")
elseif(NOT LBOX_NINJA)
  message(FATAL_ERROR "ninja is missing; install the package ninja-build")
elseif(NOT LBOX_OPENSBI)
  message(FATAL_ERROR "fw_dynamic.bin is missing; install the package opensbi")
endif()

# Our files stay in the repository and appear in QEMU's tree as links.
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/src"
  "${qemu_SOURCE}/target/riscv/lbox" SYMBOLIC)
file(CREATE_LINK "${LBOX_ROOT}/abi" "${qemu_SOURCE}/include/abi" SYMBOLIC)
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/devices.mak"
  "${qemu_SOURCE}/configs/devices/riscv64-softmmu/lbox.mak" SYMBOLIC)

set(compiler cc)
if(LBOX_CCACHE)
  set(compiler "${LBOX_CCACHE} cc")
endif()
set(options
  --target-list=riscv64-softmmu
  --without-default-features --without-default-devices
  --with-devices-riscv64=lbox
  --enable-tcg --enable-fdt=system --enable-virtfs --enable-attr --enable-cap-ng
  --disable-containers --disable-debug-info --disable-install-blobs
  --disable-pie --extra-ldflags=-no-pie
  --disable-werror --with-git-submodules=ignore
  "--meson=${LBOX_MESON}" "--ninja=${LBOX_NINJA}" "--cc=${compiler}" --cxx=false)

set(nested "${CMAKE_CURRENT_BINARY_DIR}/build")
set(configured "${CMAKE_CURRENT_BINARY_DIR}/configured")
set(model "${CMAKE_BINARY_DIR}/libexec/lbox/qemu-system-riscv64")
set(firmware "${CMAKE_BINARY_DIR}/share/lbox/opensbi.bin")

# Relative paths let build folders share ccache's results.
set(in_nested "${CMAKE_COMMAND}" -E chdir "${nested}"
  "${CMAKE_COMMAND}" -E env "CCACHE_BASEDIR=${CMAKE_BINARY_DIR}")

# The stamp is written last, so an interrupted configure starts afresh.
add_custom_command(OUTPUT "${configured}"
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${configured}" "${nested}"
  COMMAND "${CMAKE_COMMAND}" -E make_directory "${nested}"
  COMMAND ${in_nested} "${qemu_SOURCE}/configure" ${options}
  COMMAND "${CMAKE_COMMAND}" -E touch "${configured}"
  COMMENT "Configuring QEMU"
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/src/*")
add_custom_command(OUTPUT "${model}"
  COMMAND ${in_nested} "${LBOX_NINJA}" qemu-system-riscv64
  COMMAND "${CMAKE_COMMAND}" -E copy "${nested}/qemu-system-riscv64" "${model}.new"
  COMMAND "${CMAKE_COMMAND}" -E rename "${model}.new" "${model}"
  DEPENDS "${configured}" "${qemu_SOURCE}.applied" ${sources} devices.mak
          "${LBOX_ROOT}/abi/platform.h"
  COMMENT "Building QEMU"
  USES_TERMINAL VERBATIM)

add_custom_command(OUTPUT "${firmware}"
  COMMAND "${CMAKE_COMMAND}" -E copy "${LBOX_OPENSBI}" "${firmware}"
  DEPENDS "${LBOX_OPENSBI}"
  COMMENT "Copying OpenSBI"
  VERBATIM)

add_custom_target(lbox-model ALL DEPENDS "${model}" "${firmware}")
