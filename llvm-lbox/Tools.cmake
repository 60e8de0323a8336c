# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# LLVM's command-line tools in bin/.

# Those that read or write instructions are relinked.
function(relink_tool name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "COMPONENTS;DEPENDS")
  lbox_llvm_objects(lbox-${name}-objects UPSTREAM llvm/tools/${name}/*.cpp
    INCLUDES "${generated}" DEPENDS ${arg_DEPENDS})
  lbox_llvm_program(${name} OBJECTS lbox-${name}-objects
    COMPONENTS ${arg_COMPONENTS})
endfunction()

foreach(table ObjdumpOpts OtoolOpts)
  lbox_tablegen(lbox-objdump-options "${generated}/${table}.inc"
    "${llvm_SOURCE}/llvm/tools/llvm-objdump/${table}.td" -gen-opt-parser-defs)
endforeach()

relink_tool(llc COMPONENTS MIRParser)
relink_tool(opt COMPONENTS CFGuard Extensions)
relink_tool(llvm-mc)
relink_tool(llvm-objdump COMPONENTS Option Symbolize
  DEPENDS lbox-objdump-options)

# The rest are Debian's.
foreach(tool addr2line ar as cxxfilt dis dwarfdump link nm objcopy ranlib
    readelf readobj size strings strip symbolizer)
  file(CREATE_LINK "${LLVM_TOOLS_BINARY_DIR}/llvm-${tool}"
    "${LBOX_BIN}/llvm-${tool}" SYMBOLIC)
endforeach()
