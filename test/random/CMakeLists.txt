# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# The host program that writes the sources of the random tests.

add_executable(lbox-generate EXCLUDE_FROM_ALL
  generator/Sequences.cpp generator/Signatures.cpp generator/Types.cpp
  generator/lbox-generate.cpp)
set_target_properties(lbox-generate PROPERTIES
  CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON
  RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_options(lbox-generate PRIVATE -Wall -Wextra)
target_include_directories(lbox-generate PRIVATE "${LBOX_ROOT}")
target_include_directories(lbox-generate SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(lbox-generate PRIVATE LLVMSupport)
target_link_options(lbox-generate PRIVATE LINKER:--as-needed)
add_dependencies(lbox-test-deps lbox-generate)
