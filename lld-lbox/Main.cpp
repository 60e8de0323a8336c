// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The entry point of ld.lld. Upstream's also links the COFF, Mach-O and
// WebAssembly linkers.

#include "lld/Common/Driver.h"
#include "lld/Common/ErrorHandler.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/raw_ostream.h"

int main(int argc, const char **argv) {
  llvm::InitLLVM init(argc, argv);
  bool linked =
      lld::elf::link(llvm::makeArrayRef(argv, argc), llvm::outs(), llvm::errs(),
                     /*exitEarly=*/true, /*disableOutput=*/false);
  lld::exitLld(linked ? 0 : 1);
}
