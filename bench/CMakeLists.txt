# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# Builds the benchmarks with the new toolchain, and prints their table.

lbox_require_program(LBOX_PYTHON python3 python3)
cmake_path(GET LBOX_BIN PARENT_PATH toolchain)

add_custom_target(bench
  COMMAND ${LBOX_EXAMPLES_MAKE} -f "${CMAKE_CURRENT_SOURCE_DIR}/Makefile"
  COMMAND "${LBOX_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/report.py"
    "${LBOX_BIN}" "${LBOX_UPSTREAM_DIR}/zlib" "${toolchain}/share/lbox/Image"
  COMMENT "Running the benchmarks" USES_TERMINAL VERBATIM)
add_dependencies(bench lbox-clang lbox-ld.lld lbox-sysroot lbox-run)
