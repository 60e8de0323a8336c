# SPDX-License-Identifier: MIT
# Installs the profiles. They stay source, since a program compiles them against
# its own copy of each library's headers.

file(GLOB_RECURSE files CONFIGURE_DEPENDS
  RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.c *.h *.yaml)
foreach(file IN LISTS files)
  if(file MATCHES "^include/")
    configure_file("${file}" "${LBOX_SYSROOT}/${file}" COPYONLY)
  else()
    configure_file("${file}" "${CMAKE_BINARY_DIR}/share/lbox/profiles/${file}" COPYONLY)
  endif()
endforeach()

configure_file(lbox-toolchain.cmake
  "${CMAKE_BINARY_DIR}/share/cmake/lbox-toolchain.cmake" COPYONLY)
