// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Writes the descriptor of an entry.

#ifndef LBOX_CLANG_DESCRIBE_H
#define LBOX_CLANG_DESCRIBE_H

#include "llvm-lbox/Descriptor.h"

namespace clang {

class FunctionDecl;
namespace CodeGen {
class CodeGenModule;
} // namespace CodeGen

namespace lbox {

/// \p F must have passed the checks. Returns nothing after reporting an error.
llvm::Optional<llvm::lbox::Entry> describeEntry(const FunctionDecl &F,
                                                CodeGen::CodeGenModule &CGM);

} // namespace lbox
} // namespace clang

#endif
