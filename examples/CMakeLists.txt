# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# Runs the Makefile here with the new toolchain, which CMake cannot take for a
# compiler because it does not exist yet when CMake is configured.

lbox_upstream(zlib PACKAGE zlib SERIES 1.2)
lbox_require_program(LBOX_MAKE make make)

# An outer make's options and job server are not for this one.
cmake_path(GET LBOX_BIN PARENT_PATH toolchain)
set(LBOX_EXAMPLES_MAKE "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS
  "${LBOX_MAKE}" -s "LBOX=${toolchain}" "ZLIB=${zlib_SOURCE}"
  "HOST_CC=${CMAKE_C_COMPILER}")
set(LBOX_EXAMPLES_MAKE ${LBOX_EXAMPLES_MAKE} PARENT_SCOPE)

add_custom_target(lbox-examples
  COMMAND ${LBOX_EXAMPLES_MAKE} -f "${CMAKE_CURRENT_SOURCE_DIR}/Makefile"
  COMMENT "Building the examples" VERBATIM)
add_dependencies(lbox-examples lbox-clang lbox-ld.lld lbox-sysroot)

# The input is the model's own kernel: three megabytes of code and data.
add_custom_target(demo
  COMMAND "${CMAKE_COMMAND}" -E env --modify "PATH=path_list_prepend:${LBOX_BIN}"
    "${CMAKE_CURRENT_SOURCE_DIR}/demo.sh" "${toolchain}/share/lbox/Image"
  COMMENT "Running the demo" USES_TERMINAL VERBATIM)
add_dependencies(demo lbox-examples lbox-run)
