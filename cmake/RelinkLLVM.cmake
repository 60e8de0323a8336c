# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# Builds LLVM's programs from a few recompiled files and Debian's archives.
#
# A recompiled file is linked as an object, so the linker never takes the
# archive member that it replaces. Any .cpp file can be replaced this way. A
# header may change the layout of a type only if all its users are recompiled.

include_guard(GLOBAL)
include(LLVMConfigHeaders)
include(Recompiled)
include(Require)

find_package(LLVM 15.0 CONFIG QUIET HINTS /usr/lib/llvm-15)
if(NOT LLVM_FOUND)
  lbox_missing("LLVM 15" llvm-15-dev)
endif()
if(NOT TARGET ZLIB::ZLIB)
  lbox_missing(zlib zlib1g-dev)
endif()
lbox_require_file("${LLVM_LIBRARY_DIR}/libclangSema.a" libclang-15-dev)
lbox_require_file("${LLVM_LIBRARY_DIR}/liblldCommon.a" liblld-15-dev)
lbox_require_file("${LLVM_LIBRARY_DIR}/libPolly.a" libclang-common-15-dev)
lbox_require_file("${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen" llvm-15)

lbox_require_patches_compiled(llvm)
lbox_write_llvm_config_headers("${CMAKE_BINARY_DIR}/llvm-config")

# The settings that Debian's archives were built with. NDEBUG is one of them:
# it changes the layout of some classes.
add_library(lbox-llvm-settings INTERFACE)
separate_arguments(definitions UNIX_COMMAND "${LLVM_DEFINITIONS}")
target_compile_options(lbox-llvm-settings INTERFACE
  ${definitions} -DNDEBUG -std=c++17 -fno-exceptions -fno-pie
  -ffunction-sections -fdata-sections "SHELL:-Xclang -fno-pch-timestamp")
target_include_directories(lbox-llvm-settings INTERFACE "${LBOX_ROOT}")
# The patched tree's public headers come first; Debian has the generated ones.
target_include_directories(lbox-llvm-settings SYSTEM INTERFACE
  "${CMAKE_BINARY_DIR}/llvm-config"
  "${llvm_SOURCE}/llvm/include"
  "${llvm_SOURCE}/clang/include"
  "${llvm_SOURCE}/lld/include"
  "${LLVM_INCLUDE_DIR}")

# lbox_tablegen(<target> <output> <input> <option>... [DEPENDS <file>...])
#
# Makes <output> a part of the custom target <target>. The file is rewritten
# only if it comes out different, so its users are recompiled only then.
function(lbox_tablegen target output input)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "" "DEPENDS")
  cmake_path(GET input PARENT_PATH input_folder)
  cmake_path(GET output PARENT_PATH output_folder)
  cmake_path(GET output FILENAME name)
  file(MAKE_DIRECTORY "${output_folder}")
  add_custom_command(OUTPUT "${output}.stamp" BYPRODUCTS "${output}"
    COMMAND "${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen" ${arg_UNPARSED_ARGUMENTS}
      -I "${input_folder}" -I "${llvm_SOURCE}/llvm/include" -I "${LBOX_ROOT}"
      --write-if-changed -o "${output}" "${input}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${output}.stamp"
    DEPENDS "${input}" ${arg_DEPENDS}
    COMMENT "Generating ${name}" VERBATIM)
  if(NOT TARGET ${target})
    add_custom_target(${target})
  endif()
  target_sources(${target} PRIVATE "${output}.stamp")
endfunction()

# lbox_llvm_objects(<name> [SOURCES <our file>...] [UPSTREAM <file or glob>...]
#                   [INCLUDES <folder>...] [PRECOMPILE <public header>...]
#                   [DEPENDS <target>...])
#
# Adds an object library. UPSTREAM and INCLUDES are relative to the patched LLVM
# tree. Our files are compiled with warnings and without the precompiled headers.
function(lbox_llvm_objects name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" ""
    "SOURCES;UPSTREAM;INCLUDES;PRECOMPILE;DEPENDS")
  set(upstream "")
  foreach(pattern IN LISTS arg_UPSTREAM)
    file(GLOB found "${llvm_SOURCE}/${pattern}")
    if(NOT found)
      message(FATAL_ERROR "the LLVM sources have no ${pattern}")
    endif()
    list(APPEND upstream ${found})
  endforeach()

  add_library(${name} OBJECT ${arg_SOURCES} ${upstream})
  target_link_libraries(${name} PRIVATE lbox-llvm-settings)
  set_source_files_properties(${upstream} PROPERTIES COMPILE_OPTIONS -w)
  set_source_files_properties(${arg_SOURCES} PROPERTIES
    COMPILE_OPTIONS "-Wall;-Wextra" SKIP_PRECOMPILE_HEADERS ON)
  foreach(folder IN LISTS arg_INCLUDES)
    cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY "${llvm_SOURCE}")
    target_include_directories(${name} SYSTEM PRIVATE "${folder}")
  endforeach()
  foreach(header IN LISTS arg_PRECOMPILE)
    target_precompile_headers(${name} PRIVATE "<${header}>")
  endforeach()
  if(arg_DEPENDS)
    add_dependencies(${name} ${arg_DEPENDS})
  endif()
endfunction()

# lbox_llvm_program(<name> OBJECTS <object library>...
#                   [ARCHIVES <Debian archive>...] [COMPONENTS <LLVM library>...])
#
# Links bin/<name>, as the target lbox-<name>: LLVM's CMake package has taken
# the plain names. ARCHIVES are clangSema and the like, COMPONENTS Core and the
# like. The RISC-V target and all that it needs are always linked.
function(lbox_llvm_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "OBJECTS;ARCHIVES;COMPONENTS")
  list(TRANSFORM arg_ARCHIVES REPLACE "(.+)" "${LLVM_LIBRARY_DIR}/lib\\1.a")
  list(TRANSFORM arg_COMPONENTS PREPEND LLVM)
  add_executable(lbox-${name})
  set_target_properties(lbox-${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(lbox-${name} PRIVATE
    ${arg_OBJECTS} ${arg_ARCHIVES} ${arg_COMPONENTS} lbox-llvm)
  target_link_options(lbox-${name} PRIVATE "--ld-path=${LBOX_HOST_LINKER}"
    -no-pie LINKER:--gc-sections,--as-needed)
endfunction()
