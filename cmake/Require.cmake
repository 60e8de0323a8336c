# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# Finds what the build needs, or stops and names the Debian package to install.

include_guard(GLOBAL)

function(lbox_missing what package)
  message(FATAL_ERROR "${what} is missing; install the package ${package}")
endfunction()

# lbox_require_file(<path> <package>)
function(lbox_require_file path package)
  if(NOT EXISTS "${path}")
    lbox_missing("${path}" "${package}")
  endif()
endfunction()

# lbox_require_program(<cache variable> <program> <package>)
function(lbox_require_program variable program package)
  find_program(${variable} "${program}")
  if(NOT ${variable})
    lbox_missing("${program}" "${package}")
  endif()
endfunction()
