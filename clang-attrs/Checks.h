// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The checks that need a whole file. They run by themselves, before code
// generation finishes.

#ifndef LBOX_CLANG_CHECKS_H
#define LBOX_CLANG_CHECKS_H

#include "clang/AST/Decl.h"

namespace clang {
namespace lbox {

/// Might \p F end up in a compartment other than the file's, unmarked as it is?
bool mayBeCopied(const FunctionDecl &F);

/// Checks what the body of \p F, as code of \p Compartment, sends through
/// gates.
void checkCalls(const FunctionDecl &F, StringRef Compartment);

/// "parameter 'name'", or "parameter 2" if no declaration names it.
std::string describeParameter(const FunctionDecl &F, unsigned Index);

} // namespace lbox
} // namespace clang

#endif
