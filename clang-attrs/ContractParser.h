// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Reads the contract that an attribute puts on a parameter.

#ifndef LBOX_CLANG_CONTRACTPARSER_H
#define LBOX_CLANG_CONTRACTPARSER_H

#include "clang-attrs/Marks.h"

namespace clang {

class ParsedAttr;
class Sema;

namespace lbox {

/// \p Copy holds the LBOX_COPY_* flags of \p A. Reports what is wrong with it.
Optional<Contract> parseContract(Sema &S, const ParmVarDecl &Param,
                                 const ParsedAttr &A, unsigned Copy);

/// What a parameter of type \p T would have to be to take a contract, if it
/// cannot.
StringRef findMisfit(QualType T, unsigned Copy);

/// May a value of this type be a count?
bool isCounter(QualType T, const ASTContext &Context);

/// An argument of \p A, or null after an error.
Expr *argumentOf(Sema &S, const ParsedAttr &A, unsigned Index = 0);

} // namespace lbox
} // namespace clang

#endif
