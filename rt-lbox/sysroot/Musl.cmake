# SPDX-License-Identifier: MIT
# musl: its headers, its start files, and a rule for its archive.

set(musl_generated "${CMAKE_CURRENT_BINARY_DIR}/musl")
set(musl_arch "${musl_SOURCE}/arch/riscv64")

# For any file that includes musl's private headers.
set(LBOX_MUSL_FLAGS -std=c99 -ffreestanding -D_XOPEN_SOURCE=700)
set(LBOX_MUSL_INCLUDES
  "${musl_arch}" "${musl_SOURCE}/arch/generic" "${musl_generated}"
  "${musl_SOURCE}/src/include" "${musl_SOURCE}/src/internal"
  "${musl_SOURCE}/include")

function(_lbox_musl_headers)
  set(include "${LBOX_SYSROOT}/include")
  file(COPY "${musl_SOURCE}/include/" DESTINATION "${include}"
    FILES_MATCHING PATTERN *.h)
  file(GLOB generic RELATIVE "${musl_SOURCE}/arch/generic"
    "${musl_SOURCE}/arch/generic/bits/*.h")
  file(GLOB bits "${musl_arch}/bits/*.h")
  foreach(header IN LISTS generic)
    if(NOT EXISTS "${musl_arch}/${header}")
      list(APPEND bits "${musl_SOURCE}/arch/generic/${header}")
    endif()
  endforeach()
  file(COPY ${bits} DESTINATION "${include}/bits")

  execute_process(COMMAND sed -f tools/mkalltypes.sed
      "${musl_arch}/bits/alltypes.h.in" include/alltypes.h.in
    WORKING_DIRECTORY "${musl_SOURCE}"
    OUTPUT_VARIABLE types COMMAND_ERROR_IS_FATAL ANY)
  file(CONFIGURE OUTPUT "${include}/bits/alltypes.h" CONTENT "@types@" @ONLY)

  execute_process(COMMAND sed -n "p; s/__NR_/SYS_/p"
      "${musl_arch}/bits/syscall.h.in"
    OUTPUT_VARIABLE calls COMMAND_ERROR_IS_FATAL ANY)
  file(CONFIGURE OUTPUT "${include}/bits/syscall.h" CONTENT "@calls@" @ONLY)

  file(STRINGS "${musl_SOURCE}/VERSION" version)
  file(CONFIGURE OUTPUT "${musl_generated}/version.h"
    CONTENT "#define VERSION \"@version@\"\n" @ONLY)
endfunction()

# lbox_musl_archive(<file name> [WITHOUT <musl file>...] [SOURCES <our file>...]
#                   [FLAGS <flag>...] [INCLUDES <folder>...])
#
# Builds musl into lib/<file name>. To replace one of its files, name that in
# WITHOUT, as src/env/__init_tls.c, and ours in SOURCES. A header in INCLUDES
# replaces the private header of the same name, such as syscall_arch.h.
function(lbox_musl_archive name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "WITHOUT;SOURCES;FLAGS;INCLUDES")
  file(GLOB files RELATIVE "${musl_SOURCE}"
    "${musl_SOURCE}/src/*/*.c" "${musl_SOURCE}/src/malloc/mallocng/*.c")
  file(GLOB specific RELATIVE "${musl_SOURCE}"
    "${musl_SOURCE}/src/*/riscv64/*.[csS]")
  list(TRANSFORM specific REPLACE "/riscv64/(.*)\\..$" "/\\1.c"
    OUTPUT_VARIABLE overridden)
  list(REMOVE_ITEM files ${overridden})
  list(APPEND files ${specific})

  foreach(file IN LISTS arg_WITHOUT)
    if(NOT file IN_LIST files)
      message(FATAL_ERROR "cannot leave ${file} out of ${name}: musl does not "
        "build it for riscv64")
    endif()
    list(REMOVE_ITEM files "${file}")
  endforeach()
  list(TRANSFORM files PREPEND "${musl_SOURCE}/")
  lbox_sysroot_archive(${name} SOURCES ${arg_SOURCES} UPSTREAM ${files}
    FLAGS ${LBOX_MUSL_FLAGS} ${arg_FLAGS}
    INCLUDES ${arg_INCLUDES} ${LBOX_MUSL_INCLUDES})
endfunction()

_lbox_musl_headers()
foreach(start crt1 crti crtn)
  lbox_sysroot_object(${start}.o UPSTREAM "${musl_SOURCE}/crt/${start}.c"
    FLAGS ${LBOX_MUSL_FLAGS} -DCRT INCLUDES ${LBOX_MUSL_INCLUDES})
endforeach()
lbox_sysroot_empty_archives(crypt dl m pthread resolv rt util xnet)
