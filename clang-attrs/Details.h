// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// The marks that add to a contract: how much comes back, what is kept, what a
// struct points to, and what a returned pointer stands for. Throughout, a
// parameter is given by its index, and None stands for the result.

#ifndef LBOX_CLANG_DETAILS_H
#define LBOX_CLANG_DETAILS_H

#include "clang-attrs/TypeLayout.h"
#include "clang/AST/Decl.h"

namespace clang {
namespace lbox {

/// The layout of what crosses: the value, or an element if it has a copy.
llvm::Expected<TypeLayout> layOutValue(const FunctionDecl &F,
                                       Optional<unsigned> Param);

/// Reports what is wrong with the details of a value that has a layout.
void checkDetails(const FunctionDecl &F, Optional<unsigned> Param);

/// Adds checked details to \p S. \p Slots has the slot of each parameter.
void addDetails(const FunctionDecl &F, Optional<unsigned> Param,
                ArrayRef<unsigned> Slots, llvm::lbox::Slot &S);

llvm::lbox::Member stringMember(StringRef Name);
llvm::lbox::Operand operandOf(unsigned Slot, QualType T,
                              const ASTContext &Context);

} // namespace lbox
} // namespace clang

#endif
