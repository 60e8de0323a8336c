// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// lbox_caller and lbox_id.
//
// A gate admits one caller, so it knows the label as a constant. The code of an
// entry that asks moves to a function that takes the label too, and the entry
// itself passes its own compartment's.

#ifndef LBOX_LLVM_CALLERS_H
#define LBOX_LLVM_CALLERS_H

#include "llvm-lbox/Descriptor.h"
#include "llvm/IR/Module.h"

namespace llvm {
namespace lbox {

struct Misuse {
  const Function *User, *Used;
  std::string Problem;
};

/// Turns each lbox_id into a label, and finds the uses of either function that
/// cannot be answered.
std::vector<Misuse> resolveIds(Module &M, ArrayRef<Entry> Entries);

/// If \p F asks who called it, makes that second function and tells \p E.
void answerCaller(Function &F, Entry &E);

} // namespace lbox
} // namespace llvm

#endif
