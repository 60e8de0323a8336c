# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# Configures lit, and registers each folder here as one ctest.

cmake_path(GET LLVM_TOOLS_BINARY_DIR PARENT_PATH llvm_prefix)
set(lit_folder "${llvm_prefix}/build/utils/lit")
lbox_require_file("${lit_folder}/lit/main.py" llvm-15-tools)
lbox_require_file("${LLVM_TOOLS_BINARY_DIR}/FileCheck" llvm-15-tools)
lbox_require_program(LBOX_PYTHON python3 python3)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(lbox-lit.in "${LBOX_BIN}/lbox-lit" @ONLY)

file(GLOB entries CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *)
list(REMOVE_ITEM entries Inputs __pycache__)
foreach(entry IN LISTS entries)
  set(folder "${CMAKE_CURRENT_SOURCE_DIR}/${entry}")
  if(IS_DIRECTORY "${folder}")
    add_test(NAME ${entry} COMMAND "${LBOX_BIN}/lbox-lit" -sv "${folder}")
  endif()
endforeach()
