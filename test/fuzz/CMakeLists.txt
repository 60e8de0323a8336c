# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# The reader of policy files, with libFuzzer and the sanitizers.

get_target_property(sources lbox-policy-reader SOURCES)
list(TRANSFORM sources PREPEND "${LBOX_ROOT}/lld-lbox/")
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize=vptr
  -fno-sanitize-recover=all)

# LLVM's parser is compiled again, so that the fuzzer can see its way through.
add_executable(lbox-fuzz-policy EXCLUDE_FROM_ALL Inputs/FuzzPolicy.cpp ${sources}
  "${llvm_SOURCE}/llvm/lib/Support/YAMLParser.cpp")
set_target_properties(lbox-fuzz-policy PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_options(lbox-fuzz-policy PRIVATE ${sanitizers} -O1)
target_link_libraries(lbox-fuzz-policy PRIVATE lbox-llvm-settings LLVMSupport)
target_link_options(lbox-fuzz-policy PRIVATE ${sanitizers}
  "--ld-path=${LBOX_HOST_LINKER}" -no-pie LINKER:--as-needed)
add_dependencies(lbox-test-deps lbox-fuzz-policy)
