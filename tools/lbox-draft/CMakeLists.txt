# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

lbox_llvm_objects(lbox-draft-main SOURCES lbox-draft.cpp)
target_compile_definitions(lbox-draft-main PRIVATE "LBOX_VERSION=\"${LBOX_VERSION}\"")
lbox_llvm_program(lbox-draft OBJECTS lbox-draft-main COMPONENTS Object)
add_dependencies(lbox-lbox-draft lbox-clang)
