# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# Registers the RISC-V tests of LLVM and lld, which stay in the unpacked source.
#
# None is excluded. lit skips those marked "REQUIRES: asserts", since Debian's
# libraries have no assertions; docs/building.md lists them.

foreach(project llvm lld)
  configure_file("${CMAKE_CURRENT_LIST_DIR}/suite.site.cfg.py.in"
    upstream/${project}.site.cfg.py @ONLY)
endforeach()

set(llvm_tests "${llvm_SOURCE}/llvm/test")
add_lit_test(upstream-codegen
  "${llvm_tests}/CodeGen/RISCV" "${llvm_tests}/CodeGen/MIR/RISCV")
add_lit_test(upstream-mc
  "${llvm_tests}/MC/RISCV" "${llvm_tests}/MC/Disassembler/RISCV"
  "${llvm_tests}/tools/llvm-objdump/ELF/RISCV")
add_lit_test(upstream-lld --filter riscv[^/]*$ "${llvm_SOURCE}/lld/test/ELF")

# Real sources for the comparison with stock clang, besides musl and libc++.
lbox_upstream(zlib PACKAGE zlib SERIES 1.2)
