# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# Chooses the compiler, the linker and the build type. Include before project().

include_guard(GLOBAL)
include(Require)

# Stock Clang 15 compiles both the host's programs and the target's libraries,
# so CC and CXX in the environment are not consulted.
lbox_require_program(CMAKE_C_COMPILER clang-15 clang-15)
lbox_require_program(CMAKE_CXX_COMPILER clang++-15 clang-15)
lbox_require_program(CMAKE_ASM_COMPILER clang-15 clang-15)
lbox_require_program(LBOX_HOST_LINKER ld.lld-15 lld-15)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

# The hot code comes optimised in Debian's archives. What is compiled here
# matters more for how long the build takes.
set(CMAKE_C_FLAGS_RELEASE "-O2" CACHE STRING "C flags of a release build")
set(CMAKE_CXX_FLAGS_RELEASE "-O1" CACHE STRING "C++ flags of a release build")

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${LBOX_BIN}")
file(MAKE_DIRECTORY "${LBOX_BIN}")

find_program(LBOX_CCACHE ccache)
if(LBOX_CCACHE)
  set(CMAKE_C_COMPILER_LAUNCHER "${LBOX_CCACHE}")
  # Without these two, ccache gives up on precompiled headers.
  set(CMAKE_CXX_COMPILER_LAUNCHER
    env CCACHE_SLOPPINESS=pch_defines,time_macros "${LBOX_CCACHE}")
endif()
