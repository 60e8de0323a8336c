# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# Writes the headers that make Debian's LLVM look configured for RISC-V alone,
# and the private ones that Debian does not install.

include_guard(GLOBAL)

function(_lbox_write_header path text)
  file(CONFIGURE OUTPUT "${path}" CONTENT "${text}" @ONLY)
endfunction()

function(lbox_write_llvm_config_headers folder)
  set(LLVM_ENUM_TARGETS "LLVM_TARGET(RISCV)")
  set(LLVM_ENUM_ASM_PARSERS "LLVM_ASM_PARSER(RISCV)")
  set(LLVM_ENUM_ASM_PRINTERS "LLVM_ASM_PRINTER(RISCV)")
  set(LLVM_ENUM_DISASSEMBLERS "LLVM_DISASSEMBLER(RISCV)")
  set(LLVM_ENUM_TARGETMCAS "")
  foreach(list Targets AsmParsers AsmPrinters Disassemblers TargetMCAs)
    configure_file("${llvm_SOURCE}/llvm/include/llvm/Config/${list}.def.in"
      "${folder}/llvm/Config/${list}.def" @ONLY)
  endforeach()

  file(READ "${LLVM_INCLUDE_DIR}/llvm/Config/llvm-config.h" config)
  string(REGEX REPLACE "#define LLVM_NATIVE_[^\n]*" "" config "${config}")
  string(REGEX REPLACE "(#define LLVM_DEFAULT_TARGET_TRIPLE) [^\n]*"
    "\\1 \"${LBOX_TRIPLE}\"" config "${config}")
  _lbox_write_header("${folder}/llvm/Config/llvm-config.h" "${config}")

  # Only what the recompiled files ask about.
  _lbox_write_header("${folder}/llvm/Config/config.h" [[
#include "llvm/Config/llvm-config.h"
#define HAVE_FCNTL_H 1
#define HAVE_SYS_PARAM_H 1
#define HAVE_SYS_TIME_H 1
#define HAVE_UNISTD_H 1
]])
  _lbox_write_header("${folder}/lld/Common/Version.inc"
    "#define LLD_VERSION_STRING \"${LLVM_PACKAGE_VERSION}\"\n")
endfunction()
