// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The code and tables that the linker adds to a compartment.

#ifndef LBOX_LLD_GENERATED_H
#define LBOX_LLD_GENERATED_H

#include "lld-lbox/Compartments.h"

namespace llvm {
class Module;
} // namespace llvm

namespace lld::elf::box {

/// The module that collects what \p c is to be given.
llvm::Module &pendingModule(Compartment &c);

/// Compiles and loads the pending modules. Returns false if there were none.
bool loadPendingModules();

} // namespace lld::elf::box

#endif
