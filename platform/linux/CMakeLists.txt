# Linux with LatticeBox support.
#
#   lbox-kernel        share/lbox/Image
#   lbox-stock-kernel  test/stock-Image: the same, with the support configured
#                      off. Only tests need it.

include(Require)
lbox_require_program(LBOX_MAKE make make)
lbox_require_program(LBOX_STOCK_CLANG clang-15 clang-15)
lbox_require_program(LBOX_STOCK_LLD ld.lld-15 lld-15)
lbox_require_program(LBOX_STOCK_OBJCOPY llvm-objcopy-15 llvm-15)
foreach(program IN ITEMS bc bison flex gcc perl)
  string(TOUPPER "LBOX_${program}" variable)
  lbox_require_program(${variable} ${program} ${program})
endforeach()

lbox_upstream(linux PACKAGE linux SERIES 6.1
  PATCHES "${CMAKE_CURRENT_SOURCE_DIR}/patches")

find_program(LBOX_CCACHE ccache)
set(compiler clang-15)
if(LBOX_CCACHE)
  set(compiler "${LBOX_CCACHE} ${compiler}")
endif()

# Our files join the tree as links, so Kbuild sees an edit at once.
function(link_into_tree file place)
  set(link "${linux_SOURCE}/${place}")
  get_filename_component(folder "${link}" DIRECTORY)
  file(MAKE_DIRECTORY "${folder}")
  file(CREATE_LINK "${file}" "${link}" SYMBOLIC)
  set(inputs ${inputs} "${file}" PARENT_SCOPE)
endfunction()

set(config "${CMAKE_CURRENT_SOURCE_DIR}/lbox.config")
set(script "${CMAKE_CURRENT_SOURCE_DIR}/kbuild.cmake")
set(inputs "${config}" "${script}" "${linux_SOURCE}.applied")
file(GLOB_RECURSE places CONFIGURE_DEPENDS
  RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/src" src/*)
foreach(place IN LISTS places)
  link_into_tree("${CMAKE_CURRENT_SOURCE_DIR}/src/${place}" "${place}")
endforeach()
link_into_tree("${LBOX_ROOT}/abi/platform.h" arch/riscv/include/asm/lbox-abi.h)

# add_kernel(<image> <folder for objects> [<definition for kbuild.cmake>...])
function(add_kernel image objects)
  file(RELATIVE_PATH name "${CMAKE_BINARY_DIR}" "${image}")
  add_custom_command(OUTPUT "${image}"
    COMMAND "${CMAKE_COMMAND}" -E env "CCACHE_BASEDIR=${CMAKE_BINARY_DIR}"
            "${CMAKE_COMMAND}" "-DSOURCE=${linux_SOURCE}" "-DOBJECTS=${objects}"
            "-DCONFIG=${config}" "-DIMAGE=${image}" "-DCC=${compiler}"
            "-DMAKE=${LBOX_MAKE}" ${ARGN} -P "${script}"
    DEPENDS ${inputs}
    COMMENT "Building the kernel ${name}"
    USES_TERMINAL VERBATIM)
endfunction()

set(image "${CMAKE_BINARY_DIR}/share/lbox/Image")
add_kernel("${image}" "${CMAKE_CURRENT_BINARY_DIR}/lbox")
add_custom_target(lbox-kernel ALL DEPENDS "${image}")

set(stock_image "${CMAKE_BINARY_DIR}/test/stock-Image")
add_kernel("${stock_image}" "${CMAKE_CURRENT_BINARY_DIR}/stock"
  -DWITHOUT=CONFIG_RISCV_LBOX "-DSEED=${CMAKE_CURRENT_BINARY_DIR}/lbox")
add_custom_target(lbox-stock-kernel DEPENDS "${stock_image}")
add_dependencies(lbox-stock-kernel lbox-kernel)
