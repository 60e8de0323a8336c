# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# The host program that runs the label solver apart from lld.

add_executable(lbox-solve EXCLUDE_FROM_ALL
  driver/Properties.cpp driver/Shapes.cpp driver/lbox-solve.cpp)
set_target_properties(lbox-solve PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_options(lbox-solve PRIVATE -Wall -Wextra)
target_link_libraries(lbox-solve PRIVATE
  lbox-lattice lbox-llvm-settings LLVMSupport)
target_link_options(lbox-solve PRIVATE -no-pie LINKER:--as-needed)
add_dependencies(lbox-test-deps lbox-solve)
