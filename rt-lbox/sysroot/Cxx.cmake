# SPDX-License-Identifier: MIT
# The C++ runtime: libunwind, libc++abi and libc++.

set(libunwind "${llvm_SOURCE}/libunwind")
set(libcxxabi "${llvm_SOURCE}/libcxxabi")
set(libcxx "${llvm_SOURCE}/libcxx")
set(LBOX_CXX_INCLUDE "${LBOX_SYSROOT}/include/c++/v1")

function(_lbox_cxx_headers)
  file(COPY "${libunwind}/include/" DESTINATION "${LBOX_SYSROOT}/include"
    FILES_MATCHING PATTERN *.h PATTERN mach-o EXCLUDE)
  file(COPY "${libcxx}/include/" "${libcxxabi}/include/"
    DESTINATION "${LBOX_CXX_INCLUDE}"
    PATTERN CMakeLists.txt EXCLUDE PATTERN *.in EXCLUDE)

  set(_LIBCPP_ABI_VERSION 1)
  set(_LIBCPP_ABI_NAMESPACE __1)
  set(_LIBCPP_HAS_MUSL_LIBC ON)
  set(_LIBCPP_HAS_NO_VENDOR_AVAILABILITY_ANNOTATIONS ON)
  configure_file("${libcxx}/include/__config_site.in"
    "${LBOX_CXX_INCLUDE}/__config_site" @ONLY)
endfunction()
_lbox_cxx_headers()

set(files libunwind.cpp UnwindLevel1.c UnwindLevel1-gcc-ext.c
  UnwindRegistersRestore.S UnwindRegistersSave.S)
list(TRANSFORM files PREPEND "${libunwind}/src/")
lbox_sysroot_archive(libunwind.a UPSTREAM ${files}
  FLAGS -DNDEBUG -D_LIBUNWIND_IS_NATIVE_ONLY -funwind-tables
    $<$<COMPILE_LANGUAGE:C>:-fexceptions>
    $<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions>
    $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>
  INCLUDES "${libunwind}/include")

set(cxx_flags -std=c++20 -DNDEBUG -D_LIBCPP_BUILDING_LIBRARY
  -DLIBCXX_BUILDING_LIBCXXABI -funwind-tables)

file(GLOB files "${libcxxabi}/src/*.cpp")
list(FILTER files EXCLUDE REGEX "/cxa_noexception\\.cpp$")
lbox_sysroot_archive(libc++abi.a UPSTREAM ${files}
  FLAGS ${cxx_flags} -D_LIBCXXABI_BUILDING_LIBRARY
  INCLUDES "${LBOX_CXX_INCLUDE}" "${libcxx}/src")

# Without the debug mode and the experimental library. libc++abi has operator
# new, and the builtins have the 128-bit arithmetic.
file(GLOB files "${libcxx}/src/*.cpp" "${libcxx}/src/filesystem/*.cpp"
  "${libcxx}/src/ryu/*.cpp")
list(FILTER files EXCLUDE REGEX
  "/(debug|legacy_debug_handler|format|int128_builtins)\\.cpp$")
lbox_sysroot_archive(libc++.a UPSTREAM ${files}
  FLAGS ${cxx_flags} -D_LIBCPP_DISABLE_NEW_DELETE_DEFINITIONS
  INCLUDES "${LBOX_CXX_INCLUDE}" "${libcxx}/src")
